//! Rate limits, retries and their settings.

use runpod_sandbox::{Fault, Kind, Options, Quota, Rule, When};

use super::{Faulty, POD, pod, status, volume};
use crate::world::World;

const LIST: &str = r#"data "runpod_network_volumes" "all" {}"#;

#[test]
fn a_large_apply_under_a_quota_finishes_with_few_refusals() {
    let world =
        World::with(Options { quota: vec![Quota::new(15, 1)], ..Options::default().without_delays() });
    let volumes = volume("count = 60").replace("\"data\"", "\"data-${count.index}\"");
    world.config(format!("provider \"runpod\" {{ max_retries = 0 }}\n{volumes}")).apply();
    assert_eq!(world.ids_of(Kind::NetworkVolume).len(), 60);
    // Going by `Retry-After` alone, ten parallel calls would be refused in each of four windows.
    let refused = world.sandbox.requests().iter().filter(|request| request.status == Some(429)).count();
    assert!(refused <= 10, "{refused} calls were refused");
}

#[test]
fn retry_after_is_waited_out_without_using_up_retries() {
    let world = World::new();
    world.sandbox.inject(Rule::on("listNetworkVolumes", Fault::RateLimited { retry_after: 1 }).times(2));
    world.config(format!("provider \"runpod\" {{ max_retries = 0 }}\n{LIST}")).try_plan().success();
    assert_eq!(world.sent("listNetworkVolumes").len(), 3);
}

#[test]
fn a_wait_past_the_timeout_fails_and_says_when_to_come_back() {
    let world = World::new();
    world.once("createPod", Fault::RateLimited { retry_after: 3000 });
    let error = world.config(pod("")).try_apply().error("past `request_timeout`. Try again after 2");
    assert!(!error.mentions("may have taken effect"), "{error}");
    assert_eq!(world.sent("createPod").len(), 1);
    assert_eq!(world.state().get(POD), None);
}

#[test]
fn a_spent_window_is_seen_in_the_headers_before_any_refusal() {
    let year = Quota::new(1, 365 * 24 * 3600);
    let world = World::with(Options { quota: vec![Quota::new(100, 1), year], ..Options::default() });
    let second = r#"data "runpod_pods" "all" { depends_on = [data.runpod_network_volumes.all] }"#;
    world.config(format!("{LIST}\n{second}")).try_plan().error("Try again after");
    assert_eq!(world.sandbox.requests().len(), 1);
}

#[test]
fn a_read_is_repeated_as_often_as_max_retries_says() {
    let mut world = World::new();
    world.project.set_env("RUNPOD_MAX_RETRIES", "0");
    world.always("listNetworkVolumes", status(503, When::Before));
    world.config(LIST).try_plan().error("503");
    assert_eq!(world.sandbox.requests().len(), 1);

    world.sandbox.clear_requests();
    world.config(format!("provider \"runpod\" {{ max_retries = 2 }}\n{LIST}")).try_plan().error("503");
    assert_eq!(world.sandbox.requests().len(), 3);
}

#[test]
fn by_default_a_read_outlasts_passing_failures() {
    let world = World::new();
    world.once("rest", Fault::CutBody).once("rest", Fault::Drop { when: When::Before });
    world.once("rest", Fault::Html { status: 502, when: When::Before }).config(LIST).try_plan().success();
    assert_eq!(world.sandbox.requests().len(), 4);
}

#[test]
fn request_timeout_ends_a_call_that_hangs() {
    let world = World::new();
    world.always("rest", Fault::Latency { ms: 600_000 });
    world.config(format!("provider \"runpod\" {{ request_timeout = \"1s\" }}\n{LIST}"));
    world.try_plan().error("No answer came within 1s");
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let mut world = World::new();
    world.config(format!("provider \"runpod\" {{\n request_timeout = \"0s\"\n max_retries = -1\n}}\n{LIST}"));
    let mut blamed: Vec<_> = world.try_plan().errors().into_iter().filter_map(|it| it.attribute).collect();
    blamed.sort();
    assert_eq!(blamed, ["max_retries", "request_timeout"]);

    world.project.set_env("RUNPOD_MAX_RETRIES", "many");
    world.config(LIST).try_plan().error("RUNPOD_MAX_RETRIES");
    assert!(world.sandbox.requests().is_empty());
}
