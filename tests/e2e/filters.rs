//! Narrowing list data sources and `list` blocks.

use std::num::NonZeroUsize;

use runpod_sandbox::{Kind, Options};
use serde_json::json;
use tfsmith_harness::Feature;

use crate::data_sources::assert_reads;
use crate::hcl::data;
use crate::world::World;

/// Objects `a` to `d` of each kind, on pages of two. `a` and `b` have `team=ml`, `c` has `team=web`, and `a` has more.
fn tagged_account() -> World {
    let world =
        World::with(Options { page_size: NonZeroUsize::new(2), ..Options::default().without_delays() });
    let kinds = [
        (Kind::Pod, "POD"),
        (Kind::Cluster, "CLUSTER"),
        (Kind::Endpoint, "SERVERLESS_ENDPOINT"),
        (Kind::NetworkVolume, "NETWORK_VOLUME"),
    ];
    let id = |kind: &str, name: &str| format!("{kind}-{name}");
    for (kind, type_name) in kinds {
        for name in ["a", "b", "c", "d"] {
            world.seed_with(kind, &id(type_name, name), json!({"name": name}));
        }
    }
    for (key, value, names) in [("team", "ml", &["a", "b"][..]), ("team", "web", &["c"]), ("env", "", &["a"])]
    {
        let each = |(_, kind)| names.iter().map(move |name| json!({"type": kind, "id": id(kind, name)}));
        let resources: Vec<_> = kinds.into_iter().flat_map(each).collect();
        world.console("POST", "/v2/tags", json!({"key": key, "value": value, "resources": resources}));
    }
    world.console("POST", "/v2/pods/POD-b/action", json!({"action": "stop"}));
    world
}

#[test]
fn data_sources_keep_what_matches_every_filter() {
    let world = tagged_account();
    assert_reads(
        &world,
        r#"
        pods | tags = { team = "ml" } | sort(it.pods[*].name) | ["a", "b"]
        pods | tags = { team = null } | sort(it.pods[*].name) | ["a", "b", "c"]
        pods | tags = { team = "ml", env = "" } | it.pods[*].name | ["a"]
        pods | tags = { team = "ml" }; status = "EXITED" | it.pods[*].name | ["b"]
        pods | tags = {} | length(it.pods) | 4
        pods | name = "c"; tags = { team = "ml" } | it.pods | []
        clusters | tags = { team = "web" }; status = "RUNNING" | it.clusters[*].name | ["c"]
        serverless_endpoints | tags = { env = null } | it.endpoints[*].name | ["a"]
        network_volumes | name = "a" | it.network_volumes[*].id | ["NETWORK_VOLUME-a"]
        tags | key = "team" | sort(it.tags[*].value) | ["ml", "web"]
    "#,
    );
    world.config(data("pods", "a", r#"status = "RUNING""#)).try_validate().error("Did you mean `RUNNING`?");
}

#[test]
fn the_limit_of_a_list_block_counts_only_what_matches() {
    let world = tagged_account();
    let config = r#"
        list "runpod_pod" "found" {
          provider = runpod
          limit    = 1
          config {
            tags   = { team = "ml" }
            status = "RUNNING"
          }
        }
    "#;
    let run = world.config(r#"provider "runpod" {}"#).write("a.tfquery.hcl", config).run(&["query", "-json"]);
    if !world.cli().supports(Feature::Query) {
        return drop(run.failure());
    }
    let run = run.success();
    let found: Vec<_> = run
        .events("list_resource_found")
        .iter()
        .map(|it| it["list_resource_found"]["identity"].clone())
        .collect();
    assert_eq!(found, [json!({"id": "POD-a"})]);
    assert!(run.warnings().is_empty(), "{run}");
}
