//! Nothing is destroyed for a create that was bound to fail, and nothing is made twice or taken from another.

use runpod_sandbox::{Fault, Kind, Options, Quota, Rule, When};
use serde_json::json;
use tfsmith_harness::Action;

use super::POD;
use crate::hcl::{pod, resource, table};
use crate::world::World;

#[test]
fn what_the_catalog_rules_out_fails_the_plan() {
    let rows = table(
        r#"
        pod | gpu_count = 16 | at most 8
        pod | gpu_type_id = "Tesla V100-SXM2-16GB" | SECURE cloud has no
        pod | gpu_type_id = null; cpu_type_id = "cpu3c"; vcpu_count = 64 | comes with 2 to 32
        pod | data_center_ids = ["US-KS-2"]; network_volumes = [{ volume_id = "europe", path = "/a" }] | is in "EU-RO-1"
        pod | data_center_ids = ["EUR-IS-1"]; global_networking = true | has global networking
        pod | ports = ["8888"] | a port and a protocol
        cluster | gpu_count_per_pod = 16 | at most 8
        network_volume | data_center = "OC-AU-1" | no network volumes
        serverless_endpoint | excluded_types = ["NVIDIA L40"] | Its pool is "ADA_48_PRO"
        serverless_endpoint | excluded_types = ["NVIDIA GeForce RTX 4090"] | leaves no GPU type
        "#,
    );
    let world = World::new();
    world.seed(Kind::NetworkVolume, &["europe"]);
    let blocks = rows
        .iter()
        .enumerate()
        .map(|(row, [kind, arguments, _])| resource(kind, &format!("row{row}"), arguments));
    let errors = world.config(blocks.collect::<String>()).try_plan().errors();
    for (row, [kind, arguments, expected]) in rows.iter().enumerate() {
        let own = errors.iter().find(|error| error.address == Some(format!("runpod_{kind}.row{row}")));
        assert!(own.is_some_and(|error| error.mentions(expected)), "{arguments}: {own:?}");
    }
}

#[test]
fn a_pod_is_not_destroyed_for_a_replacement_that_cannot_exist() {
    let world = World::new();
    world.config(pod("a", "gpu_count = 8")).apply();
    world.config(pod("a", "gpu_count = 16")).try_apply().error("at most 8");
    assert_eq!(world.server(POD)["gpu"]["count"], 8);
    world.config(pod("a", "gpu_count = 4")).plan().warning("destroys data");
    world.config(pod("a", r#"gpu_count = 4; registry = "absent""#)).try_plan().error("has no \"absent\"");

    let mounting = |center: &str| {
        let mount = r#"network_volumes = [{ volume_id = runpod_network_volume.a.id, path = "/a" }]"#;
        resource("network_volume", "a", &format!("data_center = {center:?}"))
            + &pod("b", &format!(r#"data_center_ids = ["US-KS-2"]; {mount}"#))
    };
    world.config(mounting("US-KS-2")).apply();
    world.config(mounting("EU-RO-1")).try_plan().error("volume moves to");
}

#[test]
fn the_change_that_mends_a_failed_boot_starts_the_pod() {
    let world =
        World::with(Options { broken_image: vec!["broken:1".into()], ..Options::default().without_delays() });
    world.config(pod("a", "")).apply();
    world.config(pod("a", r#"image = "broken:1""#)).try_apply().failure();
    assert_eq!(world.server(POD)["status"], "EXITED");
    world.converge(pod("a", r#"image = "app:2""#));
    assert_eq!(world.server(POD)["status"], "RUNNING");
}

#[test]
fn a_lookalike_that_differs_in_anything_visible_is_not_adopted() {
    let same = json!({"name": "a", "image": null, "templateId": "tpl", "dataCenterIds": ["US-KS-2"]});
    let differences = [
        json!({"image": "other:1"}),
        json!({"dataCenterIds": ["EU-RO-1"]}),
        json!({"args": "run"}),
        json!({"env": {"X": "1"}}),
        json!({}),
    ];
    for difference in differences {
        let world = World::new();
        world.seed(Kind::Template, &["tpl"]);
        world.sandbox.inject(Rule::on("createPod", Fault::Status { status: 502, when: When::Before }));
        let arguments = r#"image = null; template_id = "tpl"; data_center_ids = ["US-KS-2"]; timeouts = { create = "5s" }"#;
        let mut running = world.config(pod("a", arguments)).spawn(&["apply", "-auto-approve", "-json"]);
        running.wait_until(|| world.calls("createPod") == 1);
        let mut theirs = same.clone();
        theirs.as_object_mut().unwrap().extend(difference.as_object().unwrap().clone());
        world.seed_with(Kind::Pod, "theirs", theirs);
        assert_eq!(running.finish().succeeded(), difference == json!({}), "{difference}");
    }
}

#[test]
fn creates_of_one_name_do_not_wait_for_one_that_is_in_doubt() {
    let world = World::new();
    world.sandbox.inject(Rule::on("createPod", Fault::Status { status: 502, when: When::Before }));
    world.sandbox.inject(Rule::on("createPod", Fault::Status { status: 502, when: When::After }).times(2));
    let run = world.config(pod("a", r#"count = 6; timeouts = { create = "8s" }"#)).try_apply();
    assert_eq!(run.errors().len(), 1, "{run}");
    let state = world.state();
    assert_eq!(state.addresses().iter().filter(|address| !state.is_tainted(address)).count(), 5);
    assert_eq!(world.sandbox.objects(Kind::Pod).len(), 5);
}

#[test]
fn nothing_is_created_after_its_deadline() {
    let world = World::new();
    world.sandbox.inject(Rule::on("createPod", Fault::RateLimited { retry_after: 30 }));
    world.config(pod("a", r#"timeouts = { create = "5s" }"#)).try_apply().error("timeouts.create");
    assert_eq!(world.calls("createPod"), 1);
}

#[test]
fn a_search_ends_in_time_although_the_list_hangs() {
    let world = World::new();
    world.sandbox.inject(Rule::on("createPod", Fault::Status { status: 502, when: When::After }));
    let mut running =
        world.config(pod("a", r#"timeouts = { create = "3s" }"#)).spawn(&["apply", "-auto-approve", "-json"]);
    world.sandbox.inject(Rule::on("createPod", Fault::Latency { ms: 1000 }));
    running.wait_until(|| world.calls("createPod") == 1);
    world.sandbox.inject(Rule::on("listPods", Fault::Latency { ms: 3_600_000 }).always());
    running.finish().error("No list could be read");
}

#[test]
fn applies_that_share_a_quota_taint_nothing() {
    // The ratio of calls to quota is that of four applies of 100 Pods under 180 calls a minute.
    let pods: usize = std::env::var("TFSMITH_PODS").map_or(10, |count| count.parse().unwrap());
    let quota = if pods >= 100 { Quota::new(180, 60) } else { Quota::new(18, 2) };
    let world = World::with(Options { quota: vec![quota], runtime_ms: 1000, ..Options::default() });
    let projects = [(); 4].map(|()| crate::world::project_for(&world.sandbox).build());
    let applies = projects.each_ref().map(|project| {
        project
            .config(pod("a", &format!(r#"count = {pods}; name = "${{path.cwd}}-${{count.index}}""#)))
            .spawn(&["apply", "-auto-approve", "-json"])
    });
    applies.into_iter().for_each(|apply| drop(apply.finish().success()));
    assert_eq!(world.sandbox.objects(Kind::Pod).len(), 4 * pods);
    assert!(world.sandbox.requests().iter().any(|request| request.status == Some(429)));
}

#[test]
fn a_plan_warns_of_a_pod_that_a_killed_apply_left_running() {
    let world = World::new();
    world.config(pod("a", "") + &pod("b", "")).apply();
    let orphan = world.state().id(POD);
    world.forget(POD);
    let warnings =
        world.config(pod("a", "") + &pod("b", "") + &pod("c", r#"name = "a"; disk = 20"#)).plan().warnings();
    assert!(
        matches!(&warnings[..], [only] if only.mentions(&format!("terraform import ADDRESS {orphan}"))),
        "{warnings:?}"
    );
}

#[test]
fn a_cluster_that_lost_a_node_is_not_reported_as_unchanged() {
    const CLUSTER: &str = "runpod_cluster.a";
    let world = World::new();
    world.config(resource("cluster", "a", "")).apply();
    world.sandbox.remove(Kind::Pod, world.sandbox.objects(Kind::Pod)[1]["id"].as_str().unwrap());
    world.refresh();
    world.plan().assert_action(CLUSTER, Action::Replace).warning("has 1 of 2 Pods");
}

#[test]
fn a_mounted_volume_shrinks_by_a_replacement_or_a_taint() {
    const VOLUME: &str = "runpod_network_volume.a";
    let world = World::new();
    let config = |size: u32| {
        resource("network_volume", "a", &format!("size = {size}"))
            + &pod("a", &format!(r#"network_volumes = [{{ volume_id = {VOLUME}.id, path = "/a" }}]"#))
    };
    world.config(config(30)).apply();
    world.config(config(20)).plan_with(&["-replace", VOLUME]).apply();
    world.run(&["taint", VOLUME]).success();
    world.converge(config(10));
    assert_eq!(world.server(POD)["mounts"]["network"][0]["volumeId"], world.server(VOLUME)["id"]);
    assert_eq!(world.server(VOLUME)["size"], 10);
}
