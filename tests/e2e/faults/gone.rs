//! Only the API's own "not found", with a list that agrees, takes an object out of state.

use runpod_sandbox::{Fault, Kind, Options, Rule, Sandbox, When};
use tfsmith_harness::Run;

use super::{Faulty, VOLUME, each, status, volume};
use crate::world::World;

fn with_volume() -> World {
    let mut world = World::new();
    world.project.set_env("RUNPOD_MAX_RETRIES", "1");
    world.config(volume("")).apply();
    world
}

fn try_refresh(world: &World) -> Run {
    world.run(&["apply", "-json", "-auto-approve", "-refresh-only"])
}

fn try_delete(world: &World) -> Run {
    world.run(&["destroy", "-json", "-auto-approve", "-refresh=false"])
}

#[test]
fn no_other_answer_drops_an_object_on_read_or_on_delete() {
    let when = When::Before;
    let cases = [
        (Fault::RejectedKey, "401"),
        (status(403, when), "403"),
        (status(500, when), "500"),
        (status(404, when), "404"),
        (Fault::Html { status: 404, when }, "404"),
        (Fault::EmptyError { status: 404, when }, "404"),
        (Fault::Html { status: 200, when }, "not complete JSON"),
        (Fault::EmptyError { status: 200, when }, "not complete JSON"),
        (Fault::Drop { when }, "failed"),
    ];
    each(cases, |(fault, cause)| {
        let world = with_volume();
        world.always("any", fault);
        assert_eq!(try_refresh(&world).error(cause).summary, "Could not read runpod_network_volume");
        let kept = format!("runpod_network_volume {} stays in state", world.state().id(VOLUME));
        assert!(try_delete(&world).error(cause).mentions(&kept));
        world.assert_tracks(VOLUME, Kind::NetworkVolume);
    });
}

#[test]
fn a_404_for_an_object_that_is_still_listed_is_an_error() {
    each(["getNetworkVolume", "deleteNetworkVolume"], |operation| {
        let world = with_volume();
        world.always(operation, status(404, When::Before)).try_destroy().error(operation);
        world.assert_tracks(VOLUME, Kind::NetworkVolume);
    });
}

#[test]
fn a_404_that_passes_is_retried() {
    let world = World::new();
    world.once("createNetworkVolume", Fault::NotFoundAfterCreate { reads: 2 }).config(volume("")).apply();
    world.plan().assert_empty();
    assert_eq!(world.sent("getNetworkVolume").len(), 3);

    world.once("deleteNetworkVolume", status(404, When::Before)).destroy();
    assert!(world.ids_of(Kind::NetworkVolume).is_empty());
}

#[test]
fn a_brand_new_object_that_the_list_lacks_too_is_waited_for() {
    let world = World::new();
    world.once("createNetworkVolume", Fault::NotFoundAfterCreate { reads: 2 }).config(volume("")).apply();
    let id = world.ids_of(Kind::NetworkVolume).remove(0);
    world.once("listNetworkVolumes", Fault::MissingFromList { id }).plan().assert_empty();
}

#[test]
fn a_wrong_base_url_drops_no_object_of_any_type() {
    let mut world = World::new().needing_graphql();
    world.config(include_str!("every_type.tf"));
    world.write("keys.tf", r#"resource "runpod_account_ssh_keys" "a" { keys = [] }"#).apply();
    let before = world.state();
    world.project.set_env("RUNPOD_API_BASE_URL", format!("{}/wrong", world.sandbox.url()));
    for run in [try_refresh(&world), try_delete(&world)] {
        run.error("404");
    }
    // Destroying the keys only forgets them, with no request.
    let kept = before.addresses().into_iter().filter(|address| !address.contains("ssh_keys"));
    assert_eq!(world.state().addresses(), kept.collect::<Vec<_>>());
}

#[test]
fn an_attachment_is_gone_only_if_its_list_or_its_cost_center_says_so() {
    let (world, attachment) = (World::new().needing_graphql(), "runpod_cost_center_attachment.a");
    world.config(include_str!("every_type.tf")).apply();
    world.sandbox.inject(Rule::on("listCostCenterResources", status(404, When::Before)).times(2));
    world.refresh();
    assert!(world.state().get(attachment).is_some());

    world.sandbox.remove(Kind::CostCenter, &world.state().id("runpod_cost_center.a"));
    world.refresh();
    assert!(world.state().get(attachment).is_none());
}

#[test]
fn a_delete_that_cannot_be_confirmed_says_why() {
    let world = with_volume();
    world
        .once("deleteNetworkVolume", status(502, When::After))
        .once("listNetworkVolumes", Fault::RejectedKey);
    assert!(try_delete(&world).error("It may be gone").mentions("401 Unauthorized"));
    assert_eq!(world.state().addresses(), [VOLUME]);
}

#[test]
fn the_ssh_keys_are_never_taken_to_be_gone() {
    let world = World::new();
    world.config(r#"resource "runpod_account_ssh_keys" "a" { keys = [] }"#).apply();
    try_refresh(world.always("getSshKeys", status(404, When::Before))).error("getSshKeys");
}

#[test]
fn a_graphql_answer_for_nobody_drops_no_machine() {
    let world = World::new().needing_graphql();
    world.config(r#"resource "runpod_machine" "a" { name = "host" }"#).apply();
    for field in ["machine", "myself"] {
        world.always("graphql", Fault::GraphqlNull { field: field.into() });
    }
    try_refresh(&world).error("holds no list");
    world.assert_tracks("runpod_machine.a", Kind::Machine);
}

#[test]
fn a_list_that_leaves_an_object_out_does_not_drop_it() {
    let world = World::new();
    world.config(volume("count = 6")).apply();
    for id in world.ids_of(Kind::NetworkVolume) {
        world.always("listNetworkVolumes", Fault::MissingFromList { id });
    }
    world.plan().assert_empty();
}

#[test]
fn a_key_that_stands_in_for_an_unknown_one_drops_nothing() {
    let mut world = World::new();
    let config = |version: u32| {
        volume("")
            + &format!("resource \"terraform_data\" \"key\" {{ input = \"rpa_CONFIGURED{version}\" }}\n")
            + r#"provider "runpod" { api_key = terraform_data.key.output }"#
    };
    world.config(config(1)).apply();
    // An empty sandbox is what the environment's key would see if it were another account's.
    let other_account = Sandbox::start(Options::default());
    world.project.set_env("RUNPOD_API_BASE_URL", other_account.url());
    world.config(config(2)).try_apply().error("`api_key` is not known until apply");
    world.assert_tracks(VOLUME, Kind::NetworkVolume);
}

#[test]
fn an_object_that_is_really_gone_leaves_state() {
    each([try_refresh, try_delete], |command| {
        let world = with_volume();
        world.sandbox.remove(Kind::NetworkVolume, &world.state().id(VOLUME));
        command(&world).success();
        assert!(world.state().addresses().is_empty());
    });
}

#[test]
fn a_delete_whose_answer_is_lost_still_ends_well() {
    let world = World::new().needing_graphql();
    world.config(volume("count = 2") + r#"resource "runpod_machine" "a" { name = "host" }"#).apply();
    world.once("deleteNetworkVolume", status(502, When::After)).once("machineDelete", Fault::CutBody);
    world.sandbox.inject(Rule::on("deleteNetworkVolume", Fault::Drop { when: When::Before }));
    world.destroy();
    assert!(world.ids_of(Kind::NetworkVolume).is_empty());
    assert_eq!(world.sent("machineDelete").len(), 1);
}
