//! Answers from a later version of the API, and lists that misbehave.

use std::num::NonZeroUsize;

use runpod_sandbox::{Fault, Kind, Options, Rule};

use super::{Faulty, POD, each, pod, twin};
use crate::world::World;

const PODS: &str = r#"data "runpod_pods" "all" {}"#;

#[test]
fn new_fields_break_no_type() {
    let world = World::new().needing_graphql();
    world.always("any", Fault::UnknownFields).config(include_str!("every_type.tf"));
    world.write("pod.tf", pod("")).apply();
    world.plan().assert_empty();
    world.destroy();
}

#[test]
fn a_new_enum_value_is_stored_as_it_is() {
    let world = World::new();
    world.config(pod("") + PODS).apply();
    for field in ["status", "cloud", "actions", "type"] {
        world.always("rest", Fault::UnknownEnumValue { field: field.into() });
    }
    world.apply();
    let state = world.state();
    assert_eq!(state.resource(POD)["status"], "ADDED_LATER");
    assert_eq!(state.resource("data.runpod_pods.all")["pods"][0]["cloud"], "ADDED_LATER");
    assert_eq!(world.sandbox.requests().iter().filter(|request| request.write).count(), 1);
}

#[test]
fn a_list_that_would_never_end_is_an_error() {
    each(
        [(Fault::RepeatCursor, "repeated a page cursor"), (Fault::EmptyPage, "empty pages")],
        |(fault, cause)| {
            World::new().always("listPods", fault).config(PODS).try_plan().error(cause);
        },
    );
}

#[test]
fn an_empty_or_oversized_page_loses_and_repeats_no_item() {
    let world = World::with(Options { page_size: NonZeroUsize::new(4), ..Options::default() });
    let mut ids = world.sandbox.seed_many(Kind::Pod, vec![twin(); 10]);
    world.once("listPods", Fault::EmptyPage);
    world.sandbox.inject(Rule::on("listPods", Fault::PageTooBig { limit: 3 }).skip(2).always());
    world.config(PODS).apply();

    ids.reverse();
    let listed = world.state().resource("data.runpod_pods.all")["pods"].as_array().unwrap().clone();
    assert_eq!(listed.iter().map(|pod| pod["id"].as_str().unwrap()).collect::<Vec<_>>(), ids);
    assert!(world.sent("listPods").iter().any(|request| request.status == Some(413)));
}

#[test]
fn a_413_for_a_page_of_one_is_an_error() {
    World::new().always("listPods", Fault::PageTooBig { limit: 0 }).config(PODS).try_plan().error("413");
}
