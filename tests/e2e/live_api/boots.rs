//! Waits end on the new run, or on its failure, and on nothing else.

use runpod_sandbox::{Fate, Fault, Kind, Rule, When};
use serde_json::{Value, json};

use super::{POD, once, world_with};
use crate::hcl::{pod, resource};
use crate::world::World;

const SSH: &str = r#"ports = ["22/tcp"]"#;

#[test]
fn a_start_or_a_restart_stores_the_new_run_while_the_old_one_lingers() {
    let world = world_with(|options| {
        (options.linger_ms, options.runtime_ms, options.ports_ms) = (1200, 100, 300);
        (options.still_uptime, options.restart_keeps_started_at) = (false, true);
    });
    world.seed(Kind::Registry, &["login"]);
    let apply = |arguments: &str| {
        world.config(pod("a", &format!("{SSH}; {arguments}"))).apply();
        world.state().resource(POD)["ssh"]["direct"]["port"].as_u64()
    };
    let mut ports = vec![apply(""), apply(r#"registry = "login""#)];
    assert_eq!(apply(r#"registry = "login"; desired_state = "EXITED""#), None);
    ports.push(apply(r#"registry = "login"; desired_state = "RUNNING""#));

    assert_eq!(json!(ports[2]), world.server(POD)["ssh"]["direct"]["port"]);
    assert!(ports[0].is_some() && ports.is_sorted_by(|one, next| one < next), "{ports:?}");
}

#[test]
fn a_host_with_no_direct_address_ends_the_wait_with_a_warning() {
    let world = World::new();
    world.sandbox.inject(Rule::on("rest", Fault::PodFate { fate: Fate::NoDirectAddress }).always());
    let arguments = format!(r#"{SSH}; timeouts = {{ create = "3s" }}"#);
    let run = world.config(pod("a", &arguments) + &resource("cluster", "a", &arguments)).apply();
    assert_eq!(run.warnings().iter().filter(|it| it.mentions("has no direct address")).count(), 2, "{run}");
    assert!(world.state().resource(POD)["ssh"]["proxy"]["command"].is_string());
}

#[test]
fn a_refresh_keeps_a_runtime_that_vanishes_unless_the_run_is_another() {
    let world = World::new();
    world.config(pod("a", SSH)).apply();
    let before = world.state().resource(POD).clone();
    world.sandbox.inject(Rule::on("getPod", Fault::RuntimeMissing).always());
    world.refresh();
    assert_eq!(world.state().resource(POD), &before);

    world.console(
        "POST",
        &format!("/v2/pods/{}/action", world.state().id(POD)),
        json!({"action": "restart"}),
    );
    world.refresh();
    assert_eq!(world.state().resource(POD)["ssh"]["direct"], Value::Null);
}

#[test]
fn a_pod_or_a_cluster_that_dies_at_boot_fails_with_its_log_and_stays_in_state() {
    let world = world_with(|options| options.broken_image = vec!["app:1".into()]);
    // The sandbox's log happens to hold this value.
    let env = r#"env = { TOKEN = "manifest" }"#;
    let run = world.config(pod("a", env) + &resource("cluster", "a", env)).try_apply();
    for (address, subject) in [(POD, "The Pod stopped without"), ("runpod_cluster.a", "The node")] {
        let error = run.error(subject);
        assert!(error.mentions("error pulling image: (sensitive) unknown"), "{error}");
        assert!(error.mentions("an image that doesn't exist"), "{error}");
        assert!(world.state().is_tainted(address));
    }
}

#[test]
fn reads_that_lag_hide_no_failure_and_invent_none() {
    let world = world_with(|options| options.broken_image = vec!["broken".into()]);
    world.config(pod("a", "") + &pod("b", r#"desired_state = "EXITED""#)).apply();
    for operation in ["updatePod", "podAction"] {
        once(&world, operation, Fault::StaleReads { reads: 2 });
    }
    let run =
        world.config(pod("a", r#"image = "broken""#) + &pod("b", r#"desired_state = "RUNNING""#)).try_apply();
    assert_eq!(run.errors().len(), 1, "{run}");
    assert_eq!(run.error("stopped without having come up").address.as_deref(), Some(POD));
    assert_eq!(world.state().resource("runpod_pod.b")["status"], "RUNNING");
    assert_eq!(world.state().resource(POD)["image"], "broken");
}

#[test]
fn neither_a_rate_limit_nor_a_proxy_taints_a_booting_pod() {
    let mut world = World::new();
    // Shorter than the rate limit's wait, which each call would otherwise sit out by itself.
    world.project.set_env("RUNPOD_REQUEST_TIMEOUT", "3s");
    once(&world, "createPod", Fault::PodHangs);
    world.sandbox.inject(Rule::on("getPod", Fault::Html { status: 403, when: When::Before }).times(3));
    for operation in ["getPod", "updatePod"] {
        once(&world, operation, Fault::RateLimited { retry_after: 4 });
    }
    let mut apply = world.config(pod("a", "locked = true")).spawn(&["apply", "-json", "-auto-approve"]);
    apply.wait_until(|| world.calls("getPod") == 4);
    world.sandbox.set_fate(world.sandbox.objects(Kind::Pod)[0]["id"].as_str().unwrap(), Fate::Runs);
    apply.finish().success();
    assert_eq!(world.server(POD)["locked"], true);
}
