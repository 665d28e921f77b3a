//! Credentials that stop working, and provider blocks that have their own.

use runpod_sandbox::{Fault, Options, Sandbox, When};
use serde_json::{Value, json};

use super::{Faulty, pod, status};
use crate::world::World;

#[test]
fn a_write_that_is_refused_when_repeated_says_that_it_may_have_taken_effect() {
    let world = World::new();
    let keys = |key| format!(r#"resource "runpod_account_ssh_keys" "a" {{ keys = ["ssh-rsa {key}"] }}"#);
    world.config(keys("OLD")).apply();
    world.once("updateSshKeys", status(502, When::After)).always("updateSshKeys", Fault::RejectedKey);
    world.config(keys("NEW"));
    // The update may be confirmed by a read, so that is refused too.
    world.always("getSshKeys", Fault::RejectedKey);
    let run = world.run(&["apply", "-json", "-auto-approve", "-refresh=false"]);
    let error = run.error("401 Unauthorized");
    assert!(error.mentions("An earlier attempt may have taken effect") && error.mentions("502"), "{error}");
    world.sandbox.clear_faults();
    assert_eq!(world.console("GET", "/v2/account/ssh-keys", Value::Null)["keys"], json!(["ssh-rsa NEW"]));
}

#[test]
fn a_block_with_its_own_server_ignores_the_graphql_url_of_the_environment() {
    let (mut world, staging) = (World::new(), Sandbox::start(Options::default().without_delays()));
    world.project.set_env("RUNPOD_GRAPHQL_URL", format!("{}/graphql", world.sandbox.url()));
    let block = format!(
        "provider \"runpod\" {{\n alias = \"staging\"\n base_url = \"{}\"\n api_key = \"rpa_STAGING\"\n}}\n",
        staging.url()
    );
    world.config(block + &pod("provider = runpod.staging")).apply();
    assert!(staging.requests().iter().any(|request| !request.fields.is_empty()), "no GraphQL was sent");
    assert!(world.sandbox.requests().is_empty());
}
