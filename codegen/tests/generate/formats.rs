//! However a document is saved, it gives the same bytes.

use std::io::{Read, Write};
use std::net::TcpListener;

use tfsmith::Source;

use crate::project::{Project, text};

#[test]
fn every_spelling_of_a_document_gives_the_same_output() {
    let project = Project::plain();
    project.generate();
    let (expected, yaml) = (project.outputs(), project.read("api.yaml"));
    let json = Source::new("api.yaml", &yaml).parse().unwrap();
    let (paths, components) = yaml.split_once("components:\n").unwrap();
    let fields = "name: { type: string }, teeth: { type: integer }";

    let spellings = [
        ("JSON, without anchors", json.to_string()),
        ("JSON with a byte-order mark and CRLF", format!("\u{feff}{json:#}").replace('\n', "\r\n")),
        ("a byte-order mark and CRLF", format!("\u{feff}{yaml}").replace('\n', "\r\n")),
        (
            "unquoted status codes",
            yaml.replace("'200'", "200").replace("'201'", "201").replace("'204'", "204"),
        ),
        ("2XX", yaml.replace("'200'", "2XX").replace("'201'", "2XX").replace("'204'", "2XX")),
        ("any media type", yaml.replace("application/json", "'*/*'")),
        ("reordered sections", format!("components:\n{components}{paths}")),
        ("reordered fields", yaml.replace(fields, "teeth: { type: integer }, name: { type: string }")),
    ];
    for (spelling, text) in spellings {
        assert_ne!(text, yaml, "{spelling}");
        project.write("api.yaml", text).generate();
        assert!(project.outputs() == expected, "{spelling}");
    }
}

#[test]
fn overrides_and_examples_saved_on_windows_give_the_same_output() {
    let project = Project::plain();
    let files = [
        ("overrides/provider.yaml", project.read("overrides/provider.yaml") + "examples: ../examples\n"),
        (
            "overrides/resources/gear.yaml",
            project.read("overrides/resources/gear.yaml") + "description: >\n  A\n  gear.\n",
        ),
        (
            "examples/resources/acme_gear/resource.tf",
            "resource \"acme_gear\" \"a\" {\n  name = \"a\"\n}\n".to_owned(),
        ),
    ];
    let save = |encode: fn(&str) -> String| {
        files.iter().fold(&project, |project, (file, text)| project.write(file, encode(text))).generate();
        project.outputs()
    };
    assert_eq!(save(str::to_owned), save(|text| format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    assert!(
        project
            .read("generated/docs/resources/gear.md")
            .contains("```terraform\nresource \"acme_gear\" \"a\" {\n")
    );
}

#[test]
fn the_document_can_come_from_a_url() {
    let project = Project::plain();
    project.generate();
    let (listener, body) = (TcpListener::bind("127.0.0.1:0").unwrap(), project.read("api.yaml"));
    let url = format!("http://{}/openapi.yaml", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        for (status, mut client) in ["200 OK", "404 Not Found"].into_iter().zip(listener.incoming().flatten())
        {
            assert!(client.read(&mut [0; 4096]).unwrap() > 0);
            write!(client, "HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
    });
    std::fs::remove_file(project.path("api.yaml")).unwrap();
    assert!(project.run(&["--spec", &url, "--check"]).status.success());
    assert!(text(&project.run(&["--spec", &url])).contains("404"));
    server.join().unwrap();
}
