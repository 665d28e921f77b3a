//! A create is never sent twice if it may have taken effect, and only its own object is adopted.

use runpod_sandbox::{Fault, Kind, Options, Rule, Sandbox, When};
use tfsmith_harness::Running;
use tokio::net::TcpSocket;

use super::{Faulty, IMPATIENT, POD, each, pod, status, twin, volume};
use crate::world::{World, project_for};

#[test]
fn a_create_is_sent_again_after_a_429() {
    let world = World::new();
    world.once("createPod", Fault::RateLimited { retry_after: 1 });
    world.once("createPod", Fault::Html { status: 429, when: When::Before });
    world.config(pod("")).apply();
    assert_eq!(world.sent("createPod").len(), 3);
    world.assert_tracks(POD, Kind::Pod);
}

#[test]
fn a_create_is_sent_again_after_a_failure_to_connect() {
    // Bound and not listening, the port refuses connections, and no other test can take it.
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let project = project_for(&Sandbox::start(Options::default()))
        .env("RUNPOD_API_BASE_URL", format!("http://{}", closed.local_addr().unwrap()))
        .env("RUNPOD_MAX_RETRIES", "2")
        .env("TF_LOG_PROVIDER", "debug")
        .build();
    let run = project.config(r#"resource "runpod_global_volume" "a" { name = "weights" }"#).try_apply();
    assert_eq!(run.stderr.matches("createGlobalVolume: no answer").count(), 3, "{run}");
    assert!(!run.error("createGlobalVolume").mentions("may have taken effect"));
}

#[test]
fn the_object_of_an_unanswered_create_is_adopted() {
    let late = When::Late { ms: 700 };
    let faults = [
        status(500, When::After),
        status(503, late),
        Fault::Html { status: 502, when: When::After },
        Fault::Html { status: 200, when: When::After },
        Fault::Html { status: 403, when: When::After },
        Fault::EmptyError { status: 200, when: When::After },
        Fault::Drop { when: When::After },
        Fault::Drop { when: late },
        Fault::CutBody,
    ];
    each(faults, |fault| {
        let world = World::new();
        world
            .once("createPod", fault)
            .config(pod("ports = [\"8888/http\", \"22/tcp\"]\nenv = { A = \"1\" }"));
        world.apply().warning(&format!("Adopted runpod_pod {}", world.state().id(POD)));
        assert_eq!(world.sent("createPod").len(), 1);
        world.assert_tracks(POD, Kind::Pod);
        assert!(world.state().resource(POD)["runtime"].is_object());
    });
}

#[test]
fn a_create_that_outlasts_the_request_timeout_is_adopted() {
    let mut world = World::new();
    world.project.set_env("RUNPOD_REQUEST_TIMEOUT", "4s");
    world.once("createPod", Fault::SlowAnswer { ms: 600_000 }).config(pod("")).apply();
    assert_eq!(world.sent("createPod").len(), 1);
    world.assert_tracks(POD, Kind::Pod);
}

#[test]
fn every_type_adopts_its_object() {
    let types = [
        ("cluster", "createCluster", Kind::Cluster),
        ("cost_center", "createCostCenter", Kind::CostCenter),
        ("global_volume", "createGlobalVolume", Kind::GlobalVolume),
        ("machine", "machineAdd", Kind::Machine),
        ("network_volume", "createNetworkVolume", Kind::NetworkVolume),
        ("registry", "createRegistry", Kind::Registry),
        ("registry_delegation", "createDelegation", Kind::Delegation),
        ("secret", "createSecret", Kind::Secret),
        ("serverless_endpoint", "createEndpoint", Kind::Endpoint),
        ("template", "createTemplate", Kind::Template),
    ];
    let world = World::new().needing_graphql();
    for create in types.map(|(_, create, _)| create).into_iter().chain(["attachCostCenterResource"]) {
        world.once(create, Fault::Drop { when: When::After });
    }
    world.config(include_str!("every_type.tf")).apply();
    for (name, create, kind) in types {
        assert_eq!(world.sent(create).len(), 1, "{create}");
        world.assert_tracks(&format!("runpod_{name}.a"), kind);
    }
    assert_eq!(world.sandbox.objects(Kind::Attachment).len(), 1);
    world.plan().assert_empty();
}

#[test]
fn a_pod_is_recognised_with_a_template_a_volume_and_a_fallback_gpu() {
    let world = World::new();
    world.once("createPod", Fault::NoCapacity).once("createPod", Fault::CutBody);
    let arguments = r#"
        template_id           = "runpod-torch"
        fallback_gpu_type_ids = ["NVIDIA L4"]
        args                  = "sleep infinity"
        env                   = { A = "1" }
        start_jupyter         = true
        global_networking     = true
        data_center_ids       = ["EU-RO-1"]
        network_volumes       = [{ volume_id = runpod_network_volume.a.id, path = "/workspace" }]
    "#;
    world.config(pod(arguments) + &volume("")).apply();
    world.assert_tracks(POD, Kind::Pod);
    assert_eq!(world.state().resource(POD)["allocated_gpu_type_id"], "NVIDIA L4");
    world.plan().assert_empty();
}

#[test]
fn a_create_that_left_no_trace_is_not_sent_again() {
    let before = When::Before;
    each(
        [status(500, before), Fault::Html { status: 502, when: before }, Fault::Drop { when: before }],
        |fault| {
            let world = World::new();
            let error = world.once("createPod", fault).config(pod(IMPATIENT)).try_apply().error("createPod");
            assert!(error.mentions(r#"No new runpod_pod with the name "trainer" has been seen"#), "{error}");
            assert!(error.mentions("terraform import ADDRESS ID"), "{error}");
            assert_eq!(world.sent("createPod").len(), 1);
            assert!(world.state().addresses().is_empty());
        },
    );
}

#[test]
fn an_older_object_of_the_same_name_is_never_adopted() {
    let world = World::new();
    world.sandbox.seed(Kind::Pod, "older", twin());
    world.once("createPod", status(500, When::Before));
    assert!(!world.config(pod(IMPATIENT)).try_apply().error("No new runpod_pod").mentions("older"));

    world.once("createPod", status(500, When::Late { ms: 500 })).config(pod("")).apply();
    assert_eq!(world.ids_of(Kind::Pod), ["older".to_owned(), world.state().id(POD)]);
}

#[test]
fn without_a_list_from_before_the_candidate_is_named_and_can_be_imported() {
    let world = World::new();
    // The plan reads the list, and so does the apply before it creates.
    world.sandbox.inject(runpod_sandbox::Rule::on("listPods", status(403, When::Before)).times(2));
    world.once("createPod", status(502, When::After));
    let error = world.config(pod(IMPATIENT)).try_apply().error("none certainly is");
    let id = world.ids_of(Kind::Pod).remove(0);
    assert!(error.mentions(&format!("terraform import ADDRESS {id}")), "{error}");

    world.import(POD, &id);
    world.apply();
    world.assert_tracks(POD, Kind::Pod);
}

#[test]
fn when_no_list_can_be_read_the_error_says_so() {
    let world = World::new();
    world.always("listPods", status(403, When::Before)).once("createPod", status(502, When::After));
    world.config(pod("")).try_apply().error(r#"look for a new runpod_pod with the name "trainer" yourself"#);
}

/// Starts an apply, and returns once its create has arrived. The slow answer gives the caller time to act.
fn start_create(world: &World, when: When) -> Running {
    world.once("createPod", status(500, when)).once("createPod", Fault::SlowAnswer { ms: 3000 });
    let mut apply = world.config(pod(IMPATIENT)).spawn(&["apply", "-json", "-auto-approve"]);
    apply.wait_until(|| !world.sent("createPod").is_empty());
    apply
}

#[test]
fn two_new_objects_are_both_named_and_neither_is_adopted() {
    let world = World::new();
    let apply = start_create(&world, When::After);
    world.sandbox.seed(Kind::Pod, "theirs", twin());
    let error = apply.finish().error("none certainly is");
    assert_eq!(world.ids_of(Kind::Pod).iter().filter(|id| error.mentions(id)).count(), 2, "{error}");
    assert!(world.state().addresses().is_empty());
}

#[test]
fn a_new_object_with_other_settings_is_not_adopted() {
    let world = World::new();
    let apply = start_create(&world, When::Before);
    let mut theirs = twin();
    theirs["image"] = "other:1".into();
    world.sandbox.seed(Kind::Pod, "theirs", theirs);
    apply.finish().error("none certainly is: theirs.");
    assert!(world.state().addresses().is_empty());
}

#[test]
fn an_object_without_a_name_is_named_by_its_id() {
    let mut world = World::new().needing_graphql();
    world.project.set_env("RUNPOD_REQUEST_TIMEOUT", "4s");
    world.once("machineAdd", Fault::CutBody).config(r#"resource "runpod_machine" "a" {}"#);
    let run = world.try_apply();
    run.error(&format!("terraform import ADDRESS {}", world.ids_of(Kind::Machine)[0]));
}

#[test]
fn creates_with_one_name_each_get_their_own_object() {
    let world = World::new();
    for (skip, when) in [(1, When::After), (3, When::Late { ms: 300 }), (4, When::After)] {
        world.sandbox.inject(Rule::on("createPod", status(502, when)).skip(skip));
    }
    world.config(pod("count = 6")).apply();

    let mut tracked: Vec<_> = (0..6).map(|index| world.state().id(&format!("{POD}[{index}]"))).collect();
    let mut existing = world.ids_of(Kind::Pod);
    tracked.sort();
    existing.sort();
    assert_eq!(tracked, existing);
    assert_eq!(world.sent("createPod").len(), 6);
}

#[test]
fn a_create_adopts_nothing_while_a_different_one_of_its_name_may_still_land() {
    let world = World::new();
    world.once("createPod", status(502, When::Before)).once("createPod", status(502, When::After));
    let run = world
        .config(pod("count = 2\nstart_ssh = count.index == 0\ntimeouts = { create = \"4s\" }"))
        .try_apply();
    assert_eq!(run.errors().len(), 2, "{run}");
    run.error(&format!("none certainly is: {}.", world.ids_of(Kind::Pod)[0]));
    assert!(world.state().addresses().is_empty());
}

#[test]
fn a_restart_that_may_not_have_arrived_is_not_sent_again() {
    let world = World::new();
    world.sandbox.seed(Kind::Pod, "busy", twin());
    world.once("podAction", status(502, When::Before));
    world.config(crate::hcl::resource(
        "pod_action",
        "a",
        &format!(r#"pod_id = "busy"; action = "restart"; {IMPATIENT}"#),
    ));
    world.try_apply().error("may have taken effect");
    assert_eq!(world.sent("podAction").len(), 1);
}
