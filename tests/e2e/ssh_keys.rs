//! The account's SSH keys, a resource of which there is exactly one.

use serde_json::{Value, json};

use crate::hcl::resource;
use crate::world::World;

const KEYS: &str = "runpod_account_ssh_keys.a";

#[test]
fn the_plan_shows_keys_that_would_be_lost_and_destroy_keeps_the_rest() {
    let world = World::new();
    world.console("PUT", "/v2/account/ssh-keys", json!({"keys": ["ssh-rsa COLLEAGUE", "ssh-rsa MINE"]}));
    world.write("key.pub", "ssh-rsa MINE\r\n");
    let config = resource("account_ssh_keys", "a", r#"keys = [file("key.pub")]"#);
    let warning = world.config(&config).plan().warning("overwrites");
    assert!(warning.mentions("COLLEAGUE") && !warning.mentions("MINE"), "{warning}");

    assert_eq!(world.converge(&config), [json!({"keys": ["ssh-rsa MINE"]})]);
    assert!(world.requests(|| world.destroy()).iter().all(|request| !request.write));

    assert!(world.try_import(KEYS, "me").failure().text().contains(r#"Its id is always "account""#));
    world.import(KEYS, "account");
    world.plan().assert_empty();
    assert_eq!(world.state().resource(KEYS)["remove_on_destroy"], false);

    world.converge(resource("account_ssh_keys", "a", "keys = []"));
    assert_eq!(world.console("GET", "/v2/account/ssh-keys", Value::Null)["keys"], json!([]));
}
