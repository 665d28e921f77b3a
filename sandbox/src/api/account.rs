//! The account's SSH keys, secrets, limits and balance.

use serde_json::{Value, json};

use super::{Call, Outcome, boot, endpoints, lists};
use crate::json::{copy, dollars, has, items, number, text, time};
use crate::problem::refuse_if;
use crate::store::{Key, Kind, Object};

pub fn limits(call: &Call) -> Outcome {
    refuse_if!(call.options.organization, 403 => "an organization has no account limits");
    let running = call.store.all(Kind::Pod).filter(|pod| boot::status(pod, call.now) == "RUNNING");
    let current = dollars(running.map(|pod| number(&pod.shown["cost"])).sum());
    let workers = endpoints::MAX_WORKERS as u64;
    Ok(json!({"spendRate": {"limit": null, "current": current}, "serverlessWorkers": {"limit": workers}}))
}

pub fn balance() -> Value {
    json!({"balanceAmount": 250.5, "billingMode": "PREPAID"})
}

pub fn replace_keys(call: &mut Call) -> Value {
    call.store.ssh_keys = items(&call.body["keys"]).to_vec();
    call.store.ssh_keys.sort_by(|one, other| text(one).cmp(text(other)));
    json!({"keys": call.store.ssh_keys})
}

pub fn list_secrets(call: &Call) -> Value {
    let key = call.query["name"].as_str().map_or(Key::All, |name| Key::Named(name.to_lowercase()));
    lists::whole(call, "secrets", call.store.matching(Kind::Secret, key))
}

pub fn create_secret(call: &mut Call) -> Outcome {
    let name = text(&call.body["name"]);
    refuse_if!(name.to_uppercase().starts_with("RUNPOD"), "a secret's name cannot start with RUNPOD");
    let secret =
        call.draft(Kind::Secret, json!({"name": name, "description": null, "createdAt": time(call.now)}));
    refuse_if!(call.store.has_namesake(&secret), 409 => "a secret named {name:?} already exists");
    Ok(write_secret(call, secret))
}

pub fn update_secret(call: &mut Call) -> Outcome {
    let secret = call.target(Kind::Secret)?.clone();
    Ok(write_secret(call, secret))
}

fn write_secret(call: &mut Call, mut secret: Object) -> Value {
    if has(call.body, "value") {
        copy(&mut secret.hidden, call.body, &["value"]);
        secret.shown["valueLastUpdatedAt"] = time(call.now);
    }
    if let Some(description) = call.body["description"].as_str() {
        secret.shown["description"] = json!(Some(description).filter(|description| !description.is_empty()));
    }
    call.save(secret)
}
