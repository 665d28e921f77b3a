//! Seven of Prefect's types, from the document that a real server serves, at Terraform's default parallelism.

mod server;

use serde_json::{Value, json};
use tfsmith_harness::Action;

use self::server::{PASSWORD, Prefect, USERNAME};
use crate::provider::acme;

/// The document names no security scheme, and doesn't say that a 503 is a transaction that was rolled back.
const PROVIDER: &str = "auth: basic\nerrors: { busy: [503] }";

/// Each type, the noun in its operations' names, and the operation that lists it.
const TYPES: [(&str, &str, &str); 7] = [
    ("flow", "flow", "read_flows"),
    ("work_pool", "work_pool", "read_work_pools"),
    ("work_queue", "work_pool_queue", "read_work_pool_queues"),
    ("deployment", "deployment", "read_deployments"),
    ("variable", "variable", "read_variables"),
    ("concurrency_limit", "concurrency_limit_v2", "read_all_concurrency_limits_v2"),
    ("block_type", "block_type", "read_block_types"),
];

#[test]
fn seven_types_go_through_their_whole_life() {
    let prefect = Prefect::start();
    let document = prefect.call("GET", "/openapi.json", Value::Null).to_string();
    let authored =
        acme(&document, PROVIDER, &[("data-sources/variables", "operations: { list: read_variables }")]);
    for (name, noun, list) in TYPES {
        let read =
            if name == "block_type" { "read_block_type_by_id".to_owned() } else { format!("read_{noun}") };
        let operations = format!(
            "create: create_{noun}, read: {read}, update: update_{noun}, delete: delete_{noun}, list: {list}"
        );
        authored.write(format!("overrides/resources/{name}.yaml"), format!("operations: {{ {operations} }}"));
    }
    let builder =
        authored.project(&prefect.url).env("ACME_USERNAME", USERNAME).env("ACME_PASSWORD", PASSWORD);
    let mut project = builder.env("TF_VAR_round", "1").build();
    let get = |path: &str| prefect.call("GET", path, Value::Null);

    project.config(include_str!("main.tf")).apply();
    project.plan().assert_empty();
    assert_eq!(project.output("variables").as_array().unwrap().len(), 12, "three pages");
    assert_eq!(get("/variables/name/setting_0")["value"], "12345");
    let queue = get("/work_pools/main/queues/urgent-1");

    project.set_env("TF_VAR_round", "2");
    let plan = project.plan();
    assert!(!plan.actions().values().any(|action| *action == Action::Replace), "{:?}", plan.actions());
    let warnings = plan.apply().warnings();
    assert!(warnings.iter().all(|warning| !warning.mentions("acme_")), "{warnings:?}");
    project.plan().assert_empty();
    let renamed = get("/work_pools/main/queues/urgent-2");
    assert_eq!((&renamed["id"], &renamed["description"]), (&queue["id"], &json!("Goes first.")));
    assert_eq!(get("/flows/name/etl")["tags"], json!(["round-2"]));
    assert_eq!(get("/work_pools/main")["concurrency_limit"], 6);
    assert_eq!(get("/deployments/name/etl/nightly")["parameters"], json!({ "region": "eu", "retries": 2 }));
    assert_eq!(get("/variables/name/setting_11")["value"], "round 2");
    assert_eq!(get("/v2/concurrency_limits/database")["limit"], 20);
    assert_eq!(get("/block_types/slug/acme-bucket")["description"], "Round 2.");

    let state = project.state();
    let by_id = [
        "flow.etl",
        "deployment.nightly",
        "variable.setting[0]",
        "concurrency_limit.database",
        "block_type.bucket",
    ];
    let by_id = by_id.map(|address| (address, state.id(&format!("acme_{address}"))));
    let by_name = [("work_pool.main", "main".to_owned()), ("work_queue.urgent", "main/urgent-2".to_owned())];
    let (mut forget, mut imports) = (vec!["state".to_owned(), "rm".to_owned()], String::new());
    for (address, id) in by_id.into_iter().chain(by_name) {
        forget.push(format!("acme_{address}"));
        imports += &format!("import {{\n to = acme_{address}\n id = \"{id}\"\n}}\n");
    }
    project.run(&Vec::from_iter(forget.iter().map(String::as_str))).success();
    // Each of these has the time of its last write in `updated`.
    let held = || {
        let paths = [
            "/flows/name/etl",
            "/deployments/name/etl/nightly",
            "/variables/name/setting_0",
            "/v2/concurrency_limits/database",
            "/block_types/slug/acme-bucket",
            "/work_pools/main",
            "/work_pools/main/queues/urgent-2",
        ];
        paths.map(get)
    };
    let before = held();
    let applied = project.write("imports.tf", imports).apply();
    // Three configurations leave out values that the server chose, and so get an update of state alone.
    let changes = &applied.events("change_summary")[0]["changes"];
    assert_eq!([&changes["import"], &changes["add"], &changes["change"], &changes["remove"]], [7, 0, 3, 0]);
    assert_eq!(held(), before);
    project.plan().assert_empty();
    project.remove("imports.tf");

    prefect.call("DELETE", "/variables/name/setting_3", Value::Null);
    prefect.call("DELETE", "/work_pools/main/queues/urgent-2", Value::Null);
    let plan = project.plan();
    plan.assert_action("acme_variable.setting[3]", Action::Create)
        .assert_action("acme_work_queue.urgent", Action::Create);
    plan.apply();

    project.destroy();
    for list in ["flows", "work_pools", "deployments", "variables", "v2/concurrency_limits"] {
        assert_eq!(prefect.call("POST", &format!("/{list}/filter"), json!({})), json!([]), "{list}");
    }
}
