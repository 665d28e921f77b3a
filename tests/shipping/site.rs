//! The built site, as a newcomer uses it.

use std::collections::BTreeSet;
use std::path::Path;

use html5gum::{Token, Tokenizer};
use runpod_sandbox::{Kind, Options, Sandbox};
use tfsmith_harness::{Plugin, Project};

use crate::Checkout;

/// What the copy button of a page's first code block gives.
fn first_block(html: &str) -> String {
    let tokens = Tokenizer::new(html).flatten();
    let block = tokens
        .skip_while(|token| !matches!(token, Token::StartTag(tag) if tag.name.as_slice() == b"pre"))
        .take_while(|token| !matches!(token, Token::EndTag(tag) if tag.name.as_slice() == b"pre"));
    let texts = block.filter_map(|token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn the_first_block_of_getting_started_runs_a_pod_as_it_is() {
    let checkout = Checkout::new();
    checkout.tfsmith(&["docs"]).success();
    let page = checkout.sh.read_file("target/site/html/provider/guides/getting-started.html").unwrap();

    let menu = checkout.sh.read_file("target/site/src/SUMMARY.md").unwrap();
    let titles: Vec<_> =
        menu.lines().filter_map(|line| Some(line.split_once('[')?.1.split_once("](")?.0)).collect();
    assert_eq!(titles[0], "Getting started");
    assert_eq!(titles.iter().collect::<BTreeSet<_>>().len(), titles.len(), "{menu}");

    let sandbox = Sandbox::start(Options::default().without_delays());
    // The scopes that the page asks for, and no other.
    let scopes = ["pods:read", "pods:write", "catalog:read", "account:read"];
    assert!(scopes.iter().all(|scope| page.contains(scope)));
    sandbox.add_key(runpod_sandbox::ApiKey::new("newcomer", runpod_sandbox::MAIN_ACCOUNT).scoped(&scopes));
    let binary = Path::new(env!("CARGO_BIN_EXE_tfsmith")).with_file_name("terraform-provider-runpod");
    let project = Project::builder(Plugin::new("runpod/runpod", &checkout.version, binary))
        .own_requirements()
        .env("RUNPOD_API_BASE_URL", sandbox.url())
        .env("RUNPOD_API_KEY", "newcomer")
        .build();

    let applied = project.config(first_block(&page)).apply();
    assert!(applied.warnings().is_empty(), "{applied}");
    let pods = sandbox.objects(Kind::Pod);
    assert_eq!(pods.iter().map(|pod| &pod["status"]).collect::<Vec<_>>(), ["RUNNING"]);
    let state = project.state();
    assert!(state.output("ssh").as_str().unwrap().contains(pods[0]["id"].as_str().unwrap()));
    assert!(state.output("jupyter_url").as_str().unwrap().contains("8888"));
    assert!(state.output("jupyter_password").is_string());
    assert!(state.output("hourly_cost").as_f64().unwrap() > 0.0);

    project.destroy();
    assert!(sandbox.objects(Kind::Pod).is_empty());
}
