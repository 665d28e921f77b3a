//! Keys that may do only some things.

use runpod_sandbox::{ApiKey, MAIN_ACCOUNT};

use crate::hcl::{pod, resource};
use crate::world::{API_KEY, World, repository};

fn allow(world: &World, scopes: &[&str]) {
    world.sandbox.add_key(ApiKey::new(API_KEY, MAIN_ACCOUNT).scoped(scopes));
}

#[test]
fn a_403_names_its_scope_and_a_check_that_is_off_says_so_once() {
    let world = World::new();
    allow(&world, &["pods:read"]);
    let plan = world.config(pod("a", r#"data_center_ids = ["EU-RO-1"]"#) + &pod("b", "")).plan();
    let warnings = plan.warnings();
    assert_eq!(
        warnings.iter().filter(|it| it.mentions("lacks the scope `catalog:read`")).count(),
        1,
        "{warnings:?}"
    );
    plan.try_apply().error("This call needs the scope `pods:write`.");
}

#[test]
fn the_scopes_on_a_page_are_enough_for_its_type() {
    for kind in ["pod", "cluster", "serverless_endpoint", "template", "registry"] {
        let page =
            std::fs::read_to_string(repository(&format!("generated/docs/resources/{kind}.md"))).unwrap();
        let (_, note) = page.split_once("The API key needs").unwrap();
        let scopes: Vec<_> = note.split('.').next().unwrap().split('`').skip(1).step_by(2).collect();
        let world = World::new();
        allow(&world, &scopes);
        let run = world.config(resource(kind, "a", "")).apply();
        if kind == "cluster" {
            assert!(run.warning("lacks the scope `pods:read`").mentions("nodes have come up"));
        }
        world.destroy();
    }
}
