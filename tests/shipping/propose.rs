//! `tfsmith propose`.

use serde_json::{Value, json};
use tfsmith_harness::Run;

use crate::Checkout;

/// Proposes this repository's own document, rewritten as JSON, after `edit` has had the schema of a volume.
fn propose(edit: impl FnOnce(&mut Value)) -> (Checkout, Run) {
    let checkout = Checkout::new();
    let mut document: Value =
        serde_yaml::from_str(&checkout.sh.read_file("spec/runpod-v2.yaml").unwrap()).unwrap();
    edit(&mut document["components"]["schemas"]["NetworkVolume"]);
    let published = checkout.scratch.path().join("openapi.json");
    checkout.sh.write_file(&published, document.to_string()).unwrap();
    let run = checkout.tfsmith(&["propose", "--publish", "--from", published.to_str().unwrap()]).success();
    (checkout, run)
}

#[test]
fn the_same_api_in_other_words_is_no_change() {
    let (checkout, run) = propose(|_| {});
    assert!(run.stdout.contains("has not changed"), "{run}");
    assert_eq!(checkout.git(&["status", "--porcelain"]), "");
    assert_eq!(checkout.gh_log(), "");
}

#[test]
fn a_new_field_arrives_generated() {
    let (checkout, _) = propose(|volume| volume["properties"]["usedGb"] = json!({ "type": "integer" }));
    let page = checkout.git(&["show", "origin/api-update:generated/docs/resources/network_volume.md"]);
    assert!(page.contains("`used_gb`"), "{page}");
    let log = checkout.gh_log();
    assert!(
        log.contains("pr create --head api-update --title Follow changes") && log.contains("usedGb"),
        "{log}"
    );
}

#[test]
fn a_breaking_change_still_opens_a_pull_request() {
    let (checkout, _) = propose(|volume| volume["properties"]["size"] = json!({ "type": "object" }));
    let log = checkout.gh_log();
    assert!(
        log.contains("--title Follow breaking changes") && log.contains("runpod_network_volume"),
        "{log}"
    );
}
