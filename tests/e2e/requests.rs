//! How many requests a refresh takes, and that saving them costs no truth.

use runpod_sandbox::{Fault, Kind, Options, Rule};
use serde_json::{Value, json};
use tfsmith_harness::Action;

use crate::account::RTX_4090;
use crate::hcl::{import, resource};
use crate::world::World;

const KINDS: [&str; 4] = ["pod", "serverless_endpoint", "template", "network_volume"];
const WITH_GAUGES: &str = "provider \"runpod\" {\n  live_attributes = true\n}\n";
const WITHOUT_GAUGES: &str = "provider \"runpod\" {\n  live_attributes = false\n}\n";

fn many(kinds: &[&str], count: usize) -> String {
    let arguments = format!(r#"count = {count}; name = "n${{count.index}}""#);
    kinds.iter().map(|kind| resource(kind, "a", &arguments)).collect()
}

fn unchecked() -> World {
    World::with(Options { unchecked_answers: true, ..Options::default().without_delays() })
}

#[test]
fn four_hundred_objects_refresh_in_few_requests() {
    let world = unchecked().needing_graphql();
    world.config(many(&KINDS, 100)).apply();
    let refresh = || world.requests(|| world.run(&["plan", "-detailed-exitcode"]).success()).len();
    // The first two objects of each type are read, and the rest are listed. All prices take one read of the catalog.
    assert_eq!(refresh(), 4 * (2 + 1) + 1);
    // A Pod's runtime, an endpoint's workers and a template's readme take a read each. The first two templates take a
    // GraphQL request each, and the rest two batches.
    world.write("provider.tf", WITH_GAUGES);
    assert_eq!(refresh(), 3 * 100 + 3 * (2 + 1) + 2 + 2 + 1);
    world.write("provider.tf", WITHOUT_GAUGES);
    assert_eq!(refresh(), 4 * (2 + 1) + 2 + 2 + 1);

    // A public address takes the Pod's own read.
    world.remove("provider.tf").config(many(&KINDS, 100).replacen('{', "{\n  ports = [\"22/tcp\"]", 1));
    world.apply();
    assert_eq!(refresh(), 100 + 3 * (2 + 1) + 1);
}

#[test]
fn an_untouched_account_has_no_drift_and_a_restart_by_hand_has() {
    let world = World::with(Options {
        moving_gauges: true,
        still_uptime: false,
        ..Options::default().without_delays()
    });
    let pods = resource("pod", "web", r#"count = 4; ports = ["80/http"]"#)
        + &resource("pod", "ssh", r#"ports = ["22/tcp"]"#);
    world
        .config(
            pods + &resource("serverless_endpoint", "a", "workers_min = 1; args = \"\"")
                + &resource("template", "a", "")
                + &resource("network_volume", "a", ""),
        )
        .apply();
    world.config(world.read("main.tf").replace("app:1", "app:2")).apply();
    let check_drift = || world.run(&["plan", "-refresh-only", "-detailed-exitcode", "-no-color"]);
    let uptime = || world.server("runpod_pod.ssh")["runtime"]["uptime"].as_u64();
    let before = uptime();
    while uptime() == before {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    check_drift().success();
    world.write("provider.tf", WITH_GAUGES);
    assert!(check_drift().failure().text().contains("uptime_seconds"));

    world.remove("provider.tf");
    let addresses = [
        "runpod_pod.ssh",
        "runpod_pod.web[0]",
        "runpod_pod.web[1]",
        "runpod_pod.web[2]",
        "runpod_pod.web[3]",
    ];
    for address in addresses {
        world.console(
            "POST",
            &format!("/v2/pods/{}/action", world.state().id(address)),
            json!({"action": "restart"}),
        );
    }
    world.refresh();
    for address in addresses {
        let stored = world.state().resource(address)["runtime"]["ports"][0]["public_port"].clone();
        assert_eq!(stored, world.server(address)["runtime"]["ports"][0]["public"], "{address}");
    }
}

#[test]
fn creating_in_a_huge_account_reads_only_its_newest_objects() {
    let world = unchecked();
    let pod =
        |index| json!({"name": format!("old{index}"), "image": "app:1", "gpu": {"id": RTX_4090, "count": 1}});
    world.sandbox.seed_many(Kind::Pod, (0..5000).map(pod));
    let requests = world.requests(|| world.config(many(&["pod"], 3)).apply());
    let size = |path: String| world.console("GET", &path, Value::Null).to_string().len();
    let read: usize = requests
        .iter()
        .filter(|it| !it.write && it.path != "/graphql")
        .map(|it| size(format!("{}?{}", it.path, it.query)))
        .sum();
    assert!(read <= 300_000, "{read} bytes");
}

#[test]
fn state_is_the_same_with_and_without_batching() {
    let world = World::new().needing_graphql();
    world.config(many(&KINDS, 6)).apply();
    for index in 0..6 {
        let id = |kind: &str| world.state().id(&format!("runpod_{kind}.a[{index}]"));
        let edit = |path: String, body| drop(world.console("PATCH", &path, body));
        edit(
            format!("/v2/pods/{}", id("pod")),
            json!({"disk": 10 + index, "ports": ["22/tcp"], "env": {"A": id("pod")}}),
        );
        edit(format!("/v2/serverless/{}", id("serverless_endpoint")), json!({"workers": {"min": index % 3}}));
        edit(format!("/v2/network-volumes/{}", id("network_volume")), json!({"size": 20 + index}));
        let input = json!({
            "id": id("template"), "name": id("template"), "readme": id("template"),
            "containerDiskInGb": 10 + index, "volumeInGb": 0, "dockerArgs": "", "env": [],
        });
        let query = "mutation($input: SaveTemplateInput) { saveTemplate(input: $input) { id } }";
        world.console("POST", "/graphql", json!({"query": query, "variables": {"input": input}}));
    }
    let stale = world.read("terraform.tfstate");
    let refreshed = || {
        world.write("terraform.tfstate", &stale);
        (world.requests(|| world.refresh()).len(), world.state().json["resources"].clone())
    };
    for provider in [WITH_GAUGES, WITHOUT_GAUGES] {
        world.write("provider.tf", provider);
        let (few, batched) = refreshed();
        for list in ["listPods", "listEndpoints", "listTemplates", "listNetworkVolumes"] {
            world.sandbox.inject(Rule::on(list, Fault::RejectedKey).always());
        }
        let (more, single) = refreshed();
        world.sandbox.clear_faults();
        assert_eq!(batched, single);
        assert!(few < more, "{few} and {more}");

        let state = world.state();
        let [pod, endpoint, template, _] = KINDS.map(|kind| state.resource(&format!("runpod_{kind}.a[5]")));
        assert_eq!((&template["disk"], &pod["disk"]), (&json!(15), &json!(15)));
        assert_eq!(template["readme"] == template["id"], provider == WITH_GAUGES);
        let gauges = [&pod["runtime"], &pod["ssh"]["direct"], &endpoint["workers"]];
        assert_eq!(gauges.map(Value::is_null), [provider == WITHOUT_GAUGES; 3]);
    }
}

#[test]
fn an_object_missing_from_a_list_leaves_state_only_if_its_own_read_agrees() {
    let world = World::new();
    world.config(many(&["network_volume"], 10)).apply();
    let id = |index| world.state().id(&format!("runpod_network_volume.a[{index}]"));
    // At least one of these is refreshed after the list has been read.
    for index in 0..3 {
        world
            .sandbox
            .inject(Rule::on("listNetworkVolumes", Fault::MissingFromList { id: id(index) }).always());
    }
    world.sandbox.remove(Kind::NetworkVolume, &id(9));
    assert_eq!(world.plan().actions(), [("runpod_network_volume.a[9]".to_owned(), Action::Create)].into());
}

#[test]
fn one_resource_in_a_huge_account_costs_one_read() {
    let world = unchecked();
    let volume = |index| json!({"name": format!("n{index}"), "size": 10, "dataCenter": "EU-RO-1"});
    world.sandbox.seed_many(Kind::NetworkVolume, (0..3000).map(volume));
    world.seed(Kind::NetworkVolume, &["a"]);
    world.config(import("runpod_network_volume.a", "a") + &resource("network_volume", "a", "")).apply();
    let paths: Vec<_> = world.requests(|| world.plan()).into_iter().map(|it| it.path).collect();
    assert_eq!(paths, ["/v2/network-volumes/a"]);
}
