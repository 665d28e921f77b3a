//! Short ways to write configurations and tables of cases. Type names go without their `runpod_`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::account::{ARN, RTX_4090};

/// A resource with the least that its type needs, and `arguments` on top. They are separated by `;`.
pub fn resource(kind: &str, name: &str, arguments: &str) -> String {
    let least = match kind {
        "pod" => format!(r#"image = "app:1"; gpu_type_id = "{RTX_4090}""#),
        "cluster" => format!(
            r#"image = "app:1"; type = "TRAINING"; gpu_type_id = "{RTX_4090}"; gpu_count_per_pod = 1; pod_count = 2"#
        ),
        "serverless_endpoint" => r#"image = "app:1"; endpoint_type = "QUEUE"; gpu_pools = ["ADA_24"];
            scaling_type = "QUEUE_DELAY"; scaling_value = 4"#
            .to_owned(),
        "template" => r#"image = "app:1""#.to_owned(),
        "network_volume" => r#"size = 10; data_center = "EU-RO-1""#.to_owned(),
        "registry" => r#"username = "user"; password = "password""#.to_owned(),
        "registry_delegation" => format!(r#"resource = "{ARN}""#),
        "secret" => r#"value = "value""#.to_owned(),
        "organization_role" => r#"capabilities = ["POD:READ"]"#.to_owned(),
        _ => String::new(),
    };
    let is_named =
        !matches!(kind, "account_ssh_keys" | "cost_center_attachment" | "organization_invite" | "pod_action")
            && !kind.ends_with("_member");
    let label = if is_named { format!("name = {name:?}") } else { String::new() };
    block("resource", kind, name, &format!("{label}; {least}; {arguments}"))
}

pub fn pod(name: &str, arguments: &str) -> String {
    resource("pod", name, arguments)
}

pub fn endpoint(name: &str, arguments: &str) -> String {
    resource("serverless_endpoint", name, arguments)
}

pub fn data(kind: &str, name: &str, arguments: &str) -> String {
    block("data", kind, name, arguments)
}

pub fn import(address: &str, id: &str) -> String {
    format!("import {{\n  to = {address}\n  id = {id:?}\n}}\n")
}

/// A later argument replaces an earlier one of the same name.
fn block(keyword: &str, kind: &str, name: &str, arguments: &str) -> String {
    let arguments = arguments.split(';').map(str::trim).filter(|argument| !argument.is_empty());
    let by_name: BTreeMap<_, _> = arguments.map(|it| (it.split(' ').next(), format!("  {it}\n"))).collect();
    format!("{keyword} \"runpod_{kind}\" \"{name}\" {{\n{}}}\n", by_name.into_values().collect::<String>())
}

/// The rows of a table whose cells are separated by ` | `. Missing cells are empty, and `#` starts a heading.
pub fn table<const N: usize>(text: &str) -> Vec<[&str; N]> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rows = lines.map(|line| line.splitn(N, " | ").map(str::trim));
    rows.map(|mut cells| std::array::from_fn(|_| cells.next().unwrap_or_default())).collect()
}

/// One member of each object in a list.
#[track_caller]
pub fn column(list: &Value, member: &str) -> Value {
    list.as_array().expect("a list").iter().map(|item| item[member].clone()).collect()
}
