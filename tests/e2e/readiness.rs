//! Waiting until the program in a Pod answers, and the addresses at which it does.

use std::net::TcpListener;

use runpod_sandbox::{Fate, Fault, Options, Rule};
use serde_json::{Value, json};

use crate::hcl::{endpoint, pod};
use crate::world::{API_KEY, World};

const SERVER: &str = r#"ports = ["8000/http", "22/tcp"]; ready_port = "8000/http"; ready_path = "/health""#;

fn loading_for(loading_requests: u32) -> World {
    World::with(Options { loading_requests, ..Options::default().without_delays() })
}

fn statuses(world: &World) -> Vec<u16> {
    world.sandbox.proxied_requests().iter().map(|request| request.status).collect()
}

#[test]
fn each_boot_is_awaited_until_the_path_answers_and_no_probe_has_the_key() {
    let world = loading_for(2);
    let apply = |arguments: &str| world.config(pod("a", &format!("{SERVER}; {arguments}"))).apply();
    apply("");
    assert_eq!(statuses(&world), [502, 502, 200]);
    apply(r#"name = "b""#);
    apply(r#"desired_state = "EXITED""#);
    assert_eq!(statuses(&world).len(), 3);
    apply(r#"desired_state = "RUNNING""#);
    apply(r#"image = "app:2""#);
    assert_eq!(statuses(&world), [502, 502, 200].repeat(3));

    let id = world.state().id("runpod_pod.a");
    for probe in world.sandbox.proxied_requests() {
        assert_eq!((&*probe.pod_id, probe.port, &*probe.path), (&*id, 8000, "/health"));
        assert_eq!(Vec::from_iter(probe.headers.keys()), ["accept", "host", "user-agent"]);
        assert!(!format!("{probe:?}").contains(API_KEY));
    }
}

#[test]
fn a_pod_that_never_answers_fails_the_apply_and_stays_in_state() {
    let world = loading_for(u32::MAX);
    let silent = pod("silent", &format!(r#"{SERVER}; timeouts = {{ create = "4s" }}"#));
    let run = world.config(silent + &pod("closed", r#"ready_port = "80/http""#)).try_apply();
    assert!(run.error("Timed out").mentions("/8000/health answered 502"));
    run.error("which the Pod does not expose");
    let state = world.state();
    assert!(state.is_tainted("runpod_pod.silent") && state.is_tainted("runpod_pod.closed"));

    world
        .config(pod("a", &format!(r#"{SERVER}; ready_port = "22/http""#)))
        .try_validate()
        .error("does not expose");
}

#[test]
fn a_tcp_port_is_awaited_at_its_public_address() {
    let program = TcpListener::bind("127.0.0.1:0").unwrap();
    program.set_nonblocking(true).unwrap();
    let tcp_address = Some(program.local_addr().unwrap());
    let world = World::with(Options { tcp_address, ..Options::default().without_delays() });
    let database = r#"ports = ["80/http", "5432/tcp"]; ready_port = "5432/tcp""#;
    world.config(pod("a", database)).apply();
    program.accept().expect("a probe has connected");

    world.sandbox.inject(Rule::on("createPod", Fault::PodFate { fate: Fate::NoDirectAddress }));
    let hidden = pod("b", &format!(r#"{database}; timeouts = {{ create = "4s" }}"#));
    world.config(hidden).try_apply().error("has no public address");
}

#[test]
fn urls_and_private_addresses_follow_the_object() {
    let world = World::new();
    let balancer = endpoint("b", r#"endpoint_type = "LOAD_BALANCER"; scaling_type = "REQUEST_COUNT""#);
    let networked = pod("a", r#"ports = ["8888/http", "22/tcp"]; global_networking = true"#);
    world.converge(networked + &endpoint("a", "") + &balancer);

    let state = world.state();
    let (id, stored) = (state.id("runpod_pod.a"), state.resource("runpod_pod.a"));
    assert_eq!(stored["proxy_urls"], json!({"8888": format!("https://{id}-8888.proxy.runpod.net")}));
    assert_eq!(stored["private_dns_name"], format!("{id}.runpod.internal"));
    assert_eq!(
        stored["private_ip"].as_str().unwrap(),
        world.server("runpod_pod.a")["globalNetworking"]["ip"]
    );
    let base_url =
        |name| state.resource(&format!("runpod_serverless_endpoint.{name}"))["openai_base_url"].clone();
    let queue = state.id("runpod_serverless_endpoint.a");
    assert_eq!(
        ["a", "b"].map(base_url),
        [json!(format!("https://api.runpod.ai/v2/{queue}/openai/v1")), Value::Null]
    );

    // Through a proxy of the user's own, the URL that the plan shows is the one that is probed.
    let proxy = format!("{}/proxy", world.sandbox.url());
    let provider = format!("provider \"runpod\" {{\n  pod_proxy_url = \"{proxy}/{{id}}/{{port}}\"\n}}\n");
    let plan = world.config(provider + &pod("a", SERVER)).plan();
    assert_eq!(
        plan.change("runpod_pod.a")["after"]["proxy_urls"],
        json!({"8000": format!("{proxy}/{id}/8000")})
    );
    plan.apply();
    assert_eq!(statuses(&world), [200]);
}
