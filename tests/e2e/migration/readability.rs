//! The output reads as if a careful person wrote it, and means the same.

use serde_json::json;

use super::{migrate_and_init, rewrite, setting};

fn pod(arguments: &str) -> String {
    format!("resource \"runpod_pod\" \"a\" {{\n  template_id = \"t\"\n{arguments}\n}}\n")
}

#[test]
fn a_guard_is_written_only_where_the_variable_needs_it() {
    let rule = |condition| format!("validation {{\ncondition = {condition}\nerror_message = \"No.\"\n}}");
    for (declaration, argument, wanted) in [
        ("type = bool".to_owned(), "flashboot", r#"flashboot = var.v ? "FLASHBOOT" : "OFF""#),
        (
            "default = null".into(),
            "flashboot",
            r#"flashboot = var.v == null ? null : (var.v ? "FLASHBOOT" : "OFF")"#,
        ),
        ("default = 2".into(), "scaler_value", "scaling_value = var.v"),
        ("default = null".into(), "scaler_value", "scaling_value = coalesce(var.v, 4)"),
        ("type = map(string)".into(), "env", "env = var.v"),
        (
            "type = list(string)".into(),
            "data_center_ids",
            "data_center_ids = length(var.v) == 0 ? null : var.v",
        ),
        (rule("length(var.v) > 0"), "data_center_ids", "data_center_ids = var.v"),
        (rule("can(regex(\"^vol\", var.v))"), "network_volume_id", "network_volumes = [var.v]"),
        (rule("contains([\"12.4\"], var.v)"), "min_cuda_version", "min_cuda_version = var.v"),
        ("type = number".into(), "gpu_count", "gpu_count = var.v == 0 ? null : var.v"),
        (rule("var.v >= 1 && var.v <= 8"), "gpu_count", "gpu_count = var.v"),
    ] {
        let block = format!(
            "resource \"runpod_endpoint\" \"e\" {{\ngpu_type_ids = [\"NVIDIA A40\"]\n{argument} = var.v\n}}\n"
        );
        let text = rewrite(&format!("variable \"v\" {{\n{declaration}\n}}\n{block}"));
        assert!(text.lines().any(|line| line == wanted), "{wanted} is not in\n{text}");
    }
    let text = rewrite("resource \"runpod_pod\" \"a\" {\nimage_name = var.anything\n}\n");
    assert!(text.contains("image = var.anything\n"), "a Pod can't do without its only image:\n{text}");
}

#[test]
fn comments_follow_their_arguments() {
    let before = pod(r#"  name        = "a"

  # Must be empty, or the create fails.
  network_volume_id = "" # a workaround

  # Enough for the weights.
  volume_in_gb = 80
  # Where the image looks.
  volume_mount_path = "/data" # absolute

  # On demand.
  interruptible = false"#);
    let after = pod(r#"  name        = "a"

  # Enough for the weights.
  # Where the image looks.
  # absolute
  persistent_volume = {
    size = 80
    path = "/data"
  }"#);
    assert_eq!(rewrite(&before), after);
}

/// Variables of the kinds that real projects have, in blocks with none, one and several instances.
const DRIVEN_BY_VARIABLES: &str = r#"
variable "enabled" {
  default = true
}

variable "gpu_types" {
  type    = list(string)
  default = ["NVIDIA A40"]
}

variable "nothing" {
  type    = list(string)
  default = null
}

variable "disk" {
  default = 20
}

variable "pods" {
  type    = map(object({ ports = optional(string), env = optional(list(string), []) }))
  default = { web = { ports = "80/http, 22/tcp", env = ["A=1", "A=2=3"] }, idle = {} }
}

resource "runpod_pod" "each" {
  for_each = var.pods

  name                 = each.key
  image_name           = "a:1"
  gpu_type_id          = "NVIDIA A40"
  container_disk_in_gb = var.disk
  ports                = each.value.ports
  env                  = concat(["POD_NAME=${each.key}", "HF_HOME=/workspace/cache"], each.value.env)
}

resource "runpod_endpoint" "on" {
  count = var.enabled ? 1 : 0

  name         = "on"
  template_id  = "runpod-vllm"
  gpu_type_ids = concat(var.gpu_types, ["NVIDIA GeForce RTX 4090"])
}

resource "runpod_endpoint" "off" {
  count = var.enabled ? 0 : 1

  name         = "off"
  template_id  = "runpod-vllm"
  gpu_type_ids = var.nothing
}
"#;

#[test]
fn conversions_of_variables_are_short_named_and_right() {
    let (_sandbox, project) = setting();
    project.config(DRIVEN_BY_VARIABLES);
    migrate_and_init(&project);
    let text = project.read("main.tf");
    assert!(text.lines().all(|line| line.len() <= 120) && !text.contains("try("), "{text}");
    assert_eq!([text.matches("concat(").count(), text.matches("var.enabled ?").count()], [2, 2], "{text}");
    project.run(&["fmt", "-check", "-diff"]).success();

    let plan = project.plan_with(&["-var=disk=0"]);
    let after = |address: &str| &plan.change(address)["after"];
    let (web, idle) = (after("runpod_pod.each[\"web\"]"), after("runpod_pod.each[\"idle\"]"));
    assert_eq!(web["env"], json!({ "POD_NAME": "web", "HF_HOME": "/workspace/cache", "A": "2=3" }));
    assert_eq!(
        [&web["ports"], &idle["ports"]],
        [&json!(["80/http", "22/tcp"]), &json!(["8888/http", "22/tcp"])]
    );
    assert_ne!(web["disk"], 0);
    let endpoint = after(plan.actions().keys().find(|address| address.ends_with("endpoint.on[0]")).unwrap());
    assert_eq!(endpoint["gpu_pools"], json!(["AMPERE_48", "ADA_24"]));
    assert_eq!(endpoint["excluded_types"], json!(["NVIDIA RTX A6000"]));
}

#[test]
fn blocks_do_not_share_a_count() {
    let block = pod("count = var.cfg == null ? 0 : 1\nenv = var.cfg.env");
    let text = rewrite(&format!("variable \"cfg\" {{}}\n{block}{}", block.replace("\"a\"", "\"b\"")));
    let second = text.split_once("\"runpod_pod\" \"b\"").unwrap().1;
    assert!(second.contains("local.b_count") && !second.contains("local.a_"), "{text}");
}
