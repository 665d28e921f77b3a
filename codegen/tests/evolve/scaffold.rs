//! `scaffold`.

use serde_json::{Value as Json, json};

use crate::folder::{BOARD, Folder, KANBAN, PROVIDER, assert_has, serve};

#[test]
fn drafts_for_an_awkward_document_generate_without_edits() {
    let folder = Folder::empty();
    folder.write("api.yaml", include_str!("awkward.yaml"));
    let report = folder.run("scaffold --spec api.yaml --verbose", 0).replace('\\', "/");
    let written = report.lines().filter_map(|line| line.strip_prefix("Wrote "));
    let written = written.filter(|path| !path.contains("examples/data-sources"));
    let drafts: String = written.map(|path| format!("\n==> {path}\n{}", folder.read(path))).collect();
    insta::assert_snapshot!(report + &drafts);
    assert_has(&folder.run("generate", 0), "4 resources, 5 data sources");
}

#[test]
fn drafts_for_this_repository_s_document_generate_without_edits() {
    let folder = Folder::empty();
    folder.write("api.yaml", include_str!("../../../spec/runpod-v2.yaml"));
    assert!(!folder.run("scaffold --spec api.yaml --all --verbose", 0).contains("would not generate"));
    folder.run("generate", 0);
    let pod =
        "create: createPod\n  read: getPod\n  update: updatePod\n  delete: deletePod\n  list: listPods\n";
    assert_has(&folder.read("overrides/resources/pod.yaml"), pod);
}

#[test]
fn adds_only_what_is_not_covered_and_changes_no_file() {
    let folder = Folder::board();
    // It has the name that the draft for cards would take.
    let namesake = "overrides/resources/board_card.yaml";
    folder.write(namesake, &folder.read(BOARD));
    let before = [PROVIDER, BOARD, namesake].map(|file| folder.read(file));

    assert_has(&folder.run("scaffold", 0), "Resources: 1. Data sources: 3.");
    assert_has(&folder.read("overrides/resources/board_card_2.yaml"), "create: createCard");
    assert_eq!([PROVIDER, BOARD, namesake].map(|file| folder.read(file)), before);
    folder.run("generate", 0);
    assert_has(&folder.run("scaffold", 0), "Resources: 0. Data sources: 0.");
}

#[test]
fn a_downloaded_document_is_kept_for_generate_and_pull() {
    let folder = Folder::empty();
    folder.run(&format!("scaffold --spec {} --name wall", serve("200 OK", KANBAN.to_owned())), 0);
    assert_has(&folder.run("generate", 0), "wall/wall 0.1.0: 2 resources, 4 data sources");
    assert_has(&folder.run("pull", 0), "is the same as");
}

#[test]
fn writes_nothing_without_a_document_or_beside_unreadable_overrides() {
    let folder = Folder::empty();
    folder.write("api.yaml", "swagger: '1.2'\n");
    assert_has(&folder.run("scaffold --spec api.yaml", 1), "not an OpenAPI document");
    assert!(!folder.path("overrides").exists());

    let folder = Folder::board();
    folder.append(BOARD, "attributes: [");
    assert_has(&folder.run("scaffold", 1), "board.yaml");
    assert!(!folder.path("overrides/data-sources").exists());
}

/// A resource at each of these collections, tagged with its path's first step.
fn collections(paths: &[&str]) -> Folder {
    let object = json!({ "content": { "application/json": { "schema": { "properties": { "id": { "type": "string" } } } } } });
    let mut document = json!({ "openapi": "3.0.3", "info": { "title": "Cloud" } });
    for path in paths {
        let operation = |path: &str| {
            let names = path.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            let parameters: Json = names
                .map(|name| json!({ "name": name, "in": "path", "schema": { "type": "string" } }))
                .collect();
            json!({ "tags": [path.split('/').nth(1)], "parameters": parameters, "responses": { "200": object } })
        };
        let item = format!("{path}/{{id}}");
        document["paths"][path] = json!({ "post": operation(path) });
        document["paths"][&item] = json!({ "get": operation(&item), "delete": operation(&item) });
    }
    let folder = Folder::empty();
    folder.write("api.json", &document.to_string());
    folder
}

#[test]
fn names_are_short_and_singular() {
    let folder = collections(&[
        "/api/0/projects",
        "/api/0/projects/{project}/branches",
        "/api/0/projects/{project}/branches/{branch}/roles",
        "/api/0/projects/{project}/branches/{branch}/databases",
        "/api/0/projects/{project}/policies",
        "/api/0/projects/{project}/addresses",
        "/cloud/v1beta1/gpus",
    ]);
    let names = "address, branch, branch_database, branch_role, gpu, project, project_policy\n";
    assert_has(&folder.run("scaffold --spec api.json", 0), names);
}

#[test]
fn a_tag_or_a_path_narrows_the_drafts() {
    let folder = collections(&["/disks", "/disk_groups", "/zones"]);
    assert_has(&folder.run("scaffold --spec api.json --tag zone", 1), "did you mean `zones`?");
    assert!(!folder.path("overrides").exists());
    assert_has(&folder.run("scaffold --spec api.json --tag zones", 0), "\n  zone\n");
    assert_has(&folder.run("scaffold --path /disks", 0), "\n  disk\n");
}

#[test]
fn a_run_that_fails_late_leaves_nothing_behind() {
    let folder = collections(&["/disks"]);
    folder.write("overrides/resources", "a file where a folder belongs");
    folder.run("scaffold --spec api.json", 1);
    assert_eq!(std::fs::read_dir(folder.path("overrides")).unwrap().count(), 1);
}
