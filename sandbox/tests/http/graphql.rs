//! The GraphQL API.

use runpod_sandbox::Kind;

use crate::*;

fn data(api: &Api, query: &str, variables: Value) -> Value {
    let answer = api.ok("POST", "/graphql", json!({"query": query, "variables": variables}));
    assert_eq!(answer["errors"], NONE);
    answer["data"].clone()
}

#[test]
fn one_query_takes_aliases_variables_and_many_root_fields() {
    let api = Api::start();
    api.seed(Kind::Pod, "p", pod(json!({})));
    api.seed(Kind::Endpoint, "e", endpoint(json!({})));
    let query = "query($a: String!, $b: PodFilter, $e: String!) {
        a: pod(input: {podId: $a}) { volumeEncrypted }  b: pod(input: $b) { machineId }
        myself { email }  myself { endpoint(id: $e) { userId } }  machine(input: {machineId: $a}) { id }
    }";
    let expected = json!({
        "a": {"volumeEncrypted": false}, "b": null, "machine": {"id": null},
        "myself": {"email": "sandbox@example.com", "endpoint": {"userId": "user_sandbox"}},
    });
    assert_eq!(data(&api, query, json!({"a": "p", "b": {"podId": "gone"}, "e": "e"})), expected);
    assert_eq!(api.requests()[0].fields, ["pod", "pod", "myself", "myself", "machine"]);
}

#[test]
fn an_invalid_query_is_a_400() {
    let api = Api::start();
    for (query, words) in [
        ("{ myself { balance } }", "Cannot query field"),
        ("{ myself }", "must have a selection"),
        ("{ myself {", "Syntax Error"),
        ("{ podTemplate { id } }", "requires"),
        ("{ podTemplate(id: 1) { id } }", "Expected value"),
        ("query($id: String) { podTemplate(id: $id) { id } }", "used in position"),
        ("query($id: String!) { podTemplate(id: $id) { id } }", "invalid value"),
        ("query($id: String) { myself { id } }", "never used"),
        (r#"{ podTemplate(id: "a") { id } podTemplate(id: "b") { id } }"#, "conflict"),
        (r#"mutation { machineDelete(input: {machineId: "m"}) { id } }"#, "must not have a selection"),
        (r#"mutation { machineEditName(input: {id: "m", name: "n"}) { id } }"#, "is not defined"),
    ] {
        api.refuses("POST", "/graphql", json!({"query": query}), 400, words);
    }
}

#[test]
fn a_deleted_machine_is_still_returned() {
    let api = Api::start();
    let add =
        "mutation($input: MachineAddInput!) { machineAdd(input: $input) { id gpuType { displayName } } }";
    let id = json!({"id": data(&api, add, json!({"input": {"name": "m"}}))["machineAdd"]["id"]});
    let edit = r#"mutation($id: String!) {
        machineEditName(input: {machineId: $id, name: "n"}) { name }  machineDelete(input: {machineId: $id})
    }"#;
    data(&api, edit, id);
    let listed = data(&api, "{ myself { machines { name markedForDeletion } } }", NONE);
    assert_eq!(listed["myself"]["machines"], json!([{"name": "n", "markedForDeletion": true}]));
    api.refuses(
        "POST",
        "/graphql",
        json!({"query": edit, "variables": {"id": "gone"}}),
        200,
        "machine not found",
    );
}

#[test]
fn save_template_resets_what_is_left_out() {
    let api = Api::start();
    let mounts = json!({"persistent": {"size": 20, "path": "/data"}});
    let body = json!({
        "name": "t", "image": "i", "category": "CPU", "env": {"A": "1"}, "args": "a b", "mounts": mounts,
    });
    let before = api.seed(Kind::Template, "t", body);
    let read = r#"{ podTemplate(id: "t") {
        id name dockerArgs containerDiskInGb volumeInGb volumeMountPath category ports env { key value }
    } }"#;
    let save = "mutation($input: SaveTemplateInput) { saveTemplate(input: $input) { readme } }";
    let whole = with(data(&api, read, NONE)["podTemplate"].clone(), json!({"readme": "Hello\n"}));
    assert_eq!(data(&api, save, json!({"input": whole}))["saveTemplate"]["readme"], "Hello");
    assert_eq!(api.get("/v2/templates/t"), before);

    let bare = json!({
        "id": "t", "name": "t", "dockerArgs": "", "containerDiskInGb": 5, "volumeInGb": 20, "env": [],
        "readme": "",
    });
    assert_eq!(data(&api, save, json!({"input": bare}))["saveTemplate"]["readme"], "Hello");
    let after = api.get("/v2/templates/t");
    let reset = json!({
        "image": "i", "category": "NVIDIA", "env": {}, "ports": [], "args": "",
        "mounts": {"persistent": {"size": 20, "path": "/workspace"}},
    });
    assert_eq!(with(after.clone(), reset), after);
}

#[test]
fn old_hourly_spend_comes_in_daily_rows_and_long_ranges_fail() {
    let api = Api::start();
    api.seed(Kind::Pod, "p", pod(json!({})));
    api.seed(Kind::Endpoint, "e", endpoint(json!({})));
    let query = "query($input: UserBillingInput!) { myself { billing(input: $input) {
        gpuCloud { gpuTypeId time amount }
        serverless(input: {groupBy: ENDPOINT}) { endpointId timeBilledSeconds }
    } } }";
    let until = |end| {
        json!({
            "input": {"granularity": "HOURLY", "startDate": "2025-01-01T10:00:00Z", "endDate": end},
        })
    };
    let expected = json!({
        "gpuCloud": [{"gpuTypeId": GPU, "time": "2025-01-01T00:00:00Z", "amount": 1.39}],
        "serverless": [{"endpointId": "e", "timeBilledSeconds": 7200}],
    });
    assert_eq!(data(&api, query, until("2025-01-01T12:00:00Z"))["myself"]["billing"], expected);
    api.refuses(
        "POST",
        "/graphql",
        json!({"query": query, "variables": until("2025-03-01T00:00:00Z")}),
        200,
        "too long",
    );
}
