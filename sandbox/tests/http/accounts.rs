//! Keys, their accounts and their scopes.

use runpod_sandbox::{ApiKey, Kind, MAIN_ACCOUNT, Quota};

use crate::*;

#[test]
fn an_account_sees_only_its_own_objects_and_has_its_own_quota() {
    let api = Api::start();
    api.configure(|options| options.quota = vec![Quota::new(2, u32::MAX)]);
    let (id, path) = api.create("/v2/pods", pod(json!({})));
    api.get(&path);
    api.add_key(ApiKey::new("key-1", "other"));
    assert_eq!(api.get("/v2/account")["id"], "other");
    api.refuses("GET", &path, NONE, 404, "pod not found");
    assert_ne!(api.call_as("other", "POST", "/v2/pods", pod(json!({}))).1["id"], id);
    assert_eq!(api.objects(Kind::Pod).len(), 1);
}

#[test]
fn a_key_does_and_sees_only_what_its_scopes_allow() {
    let api = Api::start();
    api.add_key(ApiKey::new("key-1", MAIN_ACCOUNT).scoped(&["pods:write"]));
    let (_, path) = api.create("/v2/pods", pod(json!({})));
    api.refuses("GET", &path, NONE, 403, "not allowed");
    api.add_key("key-1/user_sandbox/pods:read".parse().unwrap());
    assert_eq!(api.get("/v2/pods")["pods"][0].get("tags"), None);
    api.refuses("DELETE", &path, NONE, 403, "not allowed");
    api.refuses("GET", "/v2/catalog/gpus", NONE, 403, "not allowed");
}
