//! The default disk, fallback types, locks, credentials, and Pods that run with no GPU.

use runpod_sandbox::{Fate, Fault, Kind, Rule};
use serde_json::{Value, json};

use super::{POD, gpu_limit, once};
use crate::account::RTX_4090;
use crate::hcl::{data, import, pod, resource};
use crate::world::World;

#[test]
fn a_pod_with_no_disk_gets_50_gb_unless_it_has_a_template_or_exists() {
    let world = World::new();
    world.seed_with(Kind::Pod, "old", json!({"disk": 7}));
    world.seed_with(Kind::Template, "template", json!({"disk": 9}));
    let config = pod("a", "") + &pod("b", r#"template_id = "template""#) + &pod("old", "");
    let plan = world.config(config + &import("runpod_pod.old", "old")).plan();
    assert_eq!(plan.change(POD)["after"]["disk"], 50);
    assert_eq!(world.writes(|| plan.apply()).len(), 2);
    assert_eq!(
        ["a", "b", "old"].map(|it| world.server(&format!("runpod_pod.{it}"))["disk"].clone()),
        [50, 9, 7]
    );
}

#[test]
fn a_fallback_follows_any_refusal_that_another_type_could_cure() {
    let world = World::new();
    let types = [RTX_4090, "NVIDIA GeForce RTX 5090", "NVIDIA L4", "NVIDIA A40"];
    types.iter().for_each(|gpu| world.sandbox.set_stock(gpu, Some(0)));
    world.config(pod("a", &format!("fallback_gpu_type_ids = {:?}", &types[1..])));
    let error = world.try_apply().error("The answer for each `gpu_type_id`");
    for answer in [
        "4090\": 400 There are no longer",
        "5090\": 400 This machine does not",
        "L4\": 400 No machine",
        "A40\": 400",
    ] {
        assert!(error.mentions(answer), "{error}");
    }

    once(&world, "createPod", Fault::LowBalance);
    assert_eq!(world.writes(|| world.try_apply().error("402")).len(), 1);

    types.iter().for_each(|gpu| world.sandbox.set_stock(gpu, None));
    once(&world, "createPod", Fault::NoPoolAccess);
    world.sandbox.inject(Rule::on("createPod", gpu_limit()).skip(1));
    world.apply().warning("runs on \"NVIDIA L4\", at $0.39 an hour");
    assert_eq!(world.server(POD)["gpu"]["id"], "NVIDIA L4");
}

#[test]
fn a_plan_refuses_to_destroy_replace_or_restart_a_locked_pod() {
    let world = World::new();
    world.seed(Kind::Registry, &["login"]);
    world.config(pod("a", "locked = true")).apply();
    let writes = world.writes(|| {
        world.try_destroy().error("can't be destroyed while `locked` is true. Apply `locked = false`");
        world.run(&["plan", "-json", "-replace", POD]).error("can't be replaced");
        world.config("").try_plan().error("can't be destroyed");
        world.config(pod("a", "locked = false; gpu_count = 2")).try_plan().error("can't be replaced");
        world
            .config(pod("a", r#"locked = true; registry = "login""#))
            .try_plan()
            .error("`registry` can't change");
    });
    assert_eq!(writes, Vec::<Value>::new());
    world.config(pod("a", "locked = false")).apply();
    world.destroy();
    assert!(world.sandbox.objects(Kind::Pod).is_empty());
}

#[test]
fn a_pod_that_was_started_with_no_gpu_is_never_replaced() {
    let world = World::new();
    let names = ["zero", "absent", "imported_zero", "imported_absent"];
    let config = |names: &[&str]| names.iter().map(|name| pod(name, "gpu_count = 1")).collect::<String>();
    world.config(config(&names[..2])).apply();
    world.seed(Kind::Pod, &names[2..]);
    for (pod, fate) in
        world.sandbox.objects(Kind::Pod).iter().zip([Fate::ZeroGpus, Fate::NoGpu].iter().cycle())
    {
        world.sandbox.set_fate(pod["id"].as_str().unwrap(), *fate);
    }
    let imports: String = names[2..].iter().map(|name| import(&format!("runpod_pod.{name}"), name)).collect();
    assert_eq!(world.converge(config(&names) + &imports), Vec::<Value>::new());
}

#[test]
fn a_login_in_use_changes_in_place_and_restarts_nothing() {
    let world = World::new();
    let config =
        |login: &str| resource("registry", "a", login) + &pod("a", "registry = runpod_registry.a.id");
    world.config(config("")).apply();
    assert_eq!(
        world.converge(config(r#"password = "new""#)),
        [json!({"username": "user", "password": "new"})]
    );
    assert_eq!(world.server(POD)["hidden"]["restarts"], 0);
}

#[test]
fn every_page_of_public_templates_is_read() {
    let world = super::world_with(|options| options.page_size = 1.try_into().ok());
    let output = "output \"ids\" { value = data.runpod_catalog_templates.a.templates[*].id }";
    world.config(data("catalog_templates", "a", "") + output).apply();
    assert_eq!(world.output("ids"), json!(["runpod-torch", "runpod-vllm"]));
}
