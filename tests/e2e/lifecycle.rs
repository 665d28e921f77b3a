//! The life that every resource shares.

use generated::PROVIDER;
use runpod_sandbox::Kind;
use serde_json::{Value, json};
use tfsmith_harness::Action;

use crate::account::{everything, locate, needs_organization};
use crate::hcl::{import, resource, table};
use crate::world::World;

/// Each type, its arguments, and the change to make.
const LIVES: &str = r#"
account_ssh_keys | keys = ["ssh-rsa A"]; remove_on_destroy = true | keys = ["ssh-rsa B", "ssh-rsa A"]
cluster | ports = ["22/tcp"]; env = { A = "1" }; disk = 20; start_ssh = true; data_center_ids = ["EU-RO-1"] | name = "b"
cost_center | name = "a" | name = "b"
cost_center_attachment | cost_center_id = "cc1"; resource_type = "POD"; resource_id = "pod1" | cost_center_id = "cc2"
global_volume | name = "a" | name = "b"
machine | bid_price_per_gpu = 0.35 | name = "b"
network_volume | type = "STANDARD" | size = 20
pod | template_id = "runpod-torch"; start_ssh = true; start_jupyter = true; min_ram_per_gpu = 16; data_center_ids = ["EU-RO-1"]; min_cuda_version = "12.4"; desired_state = "RUNNING"; env = { A = "1" } | env = { A = "2" }
pod_action | pod_id = "pod1"; action = "restart"; triggers = { a = 1 } | triggers = { a = 2 }
registry | name = "a" | password = "other"
registry_delegation | name = "a" | name = "b"
secret | description = "a" | value = "other"
serverless_endpoint | template_id = "runpod-vllm"; env = { A = "1" }; workers_min = 1 | workers_max = 5
template | readme = "Hello\n"; docker_entrypoint = ["sh"]; env = { A = "1" } | disk = 30
"#;

#[test]
fn every_resource_goes_through_the_same_life() {
    let world = World::new().needing_graphql();
    world.seed(Kind::CostCenter, &["cc1", "cc2"]);
    world.seed(Kind::Pod, &["pod1"]);
    let ids = || everything(&world.sandbox).iter().map(|it| it["id"].clone()).collect::<Vec<_>>();
    let ids_before = ids();
    let lives = table::<3>(LIVES);
    let addresses: Vec<_> = lives.iter().map(|[kind, ..]| format!("runpod_{kind}.a")).collect();
    // Those of an organization have a test of their own, since no apply can bring back a member.
    let resources = || PROVIDER.resources.iter().filter(|it| !needs_organization(it.schema.name));
    let declared: Vec<_> = resources().map(|it| format!("{}.a", it.schema.name)).collect();
    assert_eq!(addresses, declared);
    let config = |is_changed: bool| -> String {
        let one = |[kind, arguments, change]: &[&str; 3]| {
            resource(kind, "a", &format!("{arguments}; {}", if is_changed { change } else { "" }))
                + &format!("output \"{kind}\" {{\n  value = runpod_{kind}.a\n  sensitive = true\n}}\n")
        };
        lives.iter().map(one).collect()
    };
    let on_server = || addresses.iter().map(|address| world.server(address)).collect::<Vec<_>>();

    world.converge(config(false));
    let created = on_server();
    world.converge(config(true));
    let updated = on_server();
    for ((address, created), updated) in addresses.iter().zip(&created).zip(&updated) {
        assert_ne!(created, updated, "{address}");
    }

    let state = world.state();
    let importable = resources().zip(&addresses).filter(|(it, _)| !it.keys.is_empty());
    let importable: Vec<_> = importable.map(|(_, address)| address.as_str()).collect();
    world.run(&[&["state", "rm"], &importable[..]].concat()).success();
    world.write("imports.tf", importable.iter().map(|it| import(it, &state.id(it))).collect::<String>());
    // No read shows a password or a secret's value, so each is sent again.
    let mut sent = world.converge(config(true));
    sent.sort_by_key(Value::to_string);
    assert_eq!(sent, [json!({"password": "other", "username": "user"}), json!({"value": "other"})]);
    let timeless = |mut objects: Vec<Value>| {
        objects
            .iter_mut()
            .for_each(|object| drop(object.as_object_mut().unwrap().remove("valueLastUpdatedAt")));
        objects
    };
    assert_eq!(timeless(on_server()), timeless(updated.clone()));
    world.remove("imports.tf");

    for address in &importable {
        match locate(address, state.resource(address)) {
            Some((kind, id)) => world.sandbox.remove(kind, &id),
            None => drop(world.console("PUT", "/v2/account/ssh-keys", json!({"keys": []}))),
        }
    }
    let plan = world.plan();
    for address in &importable {
        plan.assert_action(
            address,
            if address.contains("ssh_keys") { Action::Update } else { Action::Create },
        );
    }
    plan.apply();
    world.plan().assert_empty();
    assert_eq!(on_server()[0], updated[0]);

    world.destroy();
    assert_eq!(ids(), ids_before);
    assert_eq!(world.console("GET", "/v2/account/ssh-keys", Value::Null)["keys"], json!([]));
    assert!(world.sandbox.requests().iter().all(|it| it.path.starts_with("/v2/") || it.path == "/graphql"));
}
