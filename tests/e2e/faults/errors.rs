//! Errors name the operation, quote the API, point at the argument and say what to try.

use runpod_sandbox::{Fault, Options};

use super::{Faulty, GPU, each, pod};
use crate::world::World;

#[test]
fn a_known_refusal_comes_with_advice_and_is_final() {
    let cases = [
        (Fault::NoCapacity, "400 Bad Request", "`fallback_gpu_type_ids`", Some("gpu_type_id")),
        (Fault::LowBalance, "402 Payment Required: your account balance is too low", "Add credit", None),
        (Fault::RejectedKey, "401 Unauthorized: missing or invalid API key", "RUNPOD_API_KEY", None),
    ];
    each(cases, |(fault, answer, advice, attribute)| {
        let world = World::new();
        let error = world.once("createPod", fault).config(pod("")).try_apply().error(advice);
        assert_eq!(error.summary, "Could not create runpod_pod");
        assert!(error.mentions(&format!("createPod (POST /v2/pods) failed with {answer}")), "{error}");
        assert_eq!(error.attribute.as_deref(), attribute);
        assert!(!error.mentions("may have taken effect"), "{error}");
        assert_eq!(world.sent("createPod").len(), 1);
    });
}

#[test]
fn a_full_host_points_at_the_state_that_was_asked_for() {
    let world = World::new();
    world.config(pod(r#"desired_state = "EXITED""#)).apply();
    world.sandbox.set_stock(GPU, Some(0));
    let error = world.config(pod(r#"desired_state = "RUNNING""#)).try_apply().error("apply -replace");
    assert_eq!(error.attribute.as_deref(), Some("desired_state"));
}

#[test]
fn a_wrong_key_fails_the_first_read() {
    let world = World::with(Options { api_key: Some("another".into()), ..Options::default() });
    let error = world.config(r#"data "runpod_pods" "all" {}"#).try_plan().error("The API key was refused");
    assert_eq!(error.summary, "Could not read runpod_pods");
}

#[test]
fn a_validation_failure_is_quoted_and_points_at_its_argument() {
    let world = World::new();
    let errors = vec!["$.gpu.count: must be at most 4".to_owned(), "$: something else".to_owned()];
    world.once("createPod", Fault::Invalid { errors }).config(pod("gpu_count = 8"));
    let error = world.try_apply().error("422 Unprocessable Entity");
    let quote = "Request validation failed.\n  - $.gpu.count: must be at most 4\n  - $: something else";
    assert!(error.mentions(quote), "{error}");
    assert_eq!(error.attribute.as_deref(), Some("gpu_count"));
}
