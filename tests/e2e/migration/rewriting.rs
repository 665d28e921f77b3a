//! What the rewriter writes, to the letter.

use tfsmith_migrate::Level;

use super::{rewrite, try_rewrite};

const BLOCKS: &str = r#"
resource "runpod_pod" "one" {
  image_name  = "a"
  docker_args = "b"
}
resource "runpod_pod" "many" {
  count      = 2
  image_name = "a"
  cloud_type = "SECURE"
}
resource "runpod_endpoint" "e" { gpu_type_ids = var.gpus }
data "runpod_endpoint_workers" "w" { endpoint_id = "e" }
data "runpod_ecr_delegations" "all" {}
locals {
  first = runpod_pod.many[0]
  named = { web = runpod_pod.one, port = 80 }
}
"#;

fn in_output(expression: &str) -> String {
    format!("{BLOCKS}output \"o\" {{\n  value = {expression}\n}}\n")
}

#[test]
fn references_keep_their_meaning() {
    for (before, after) in [
        ("runpod_pod.one.image_name", "runpod_pod.one.image"),
        ("runpod_pod.one[\"cost_per_hr\"] * 24", "runpod_pod.one[\"cost\"] * 24"),
        ("runpod_pod.many[*].image_name", "runpod_pod.many[*].image"),
        (
            "runpod_pod.many.*.ports[0]",
            "[for item in runpod_pod.many : try(join(\",\", item.ports), null)][0]",
        ),
        (
            "runpod_pod.many.0.volume_in_gb",
            "runpod_pod.many.0.persistent_volume == null ? 0 : runpod_pod.many.0.persistent_volume.size",
        ),
        ("can(runpod_pod.many[0].volume_in_gb)", "can(runpod_pod.many[0].persistent_volume)"),
        ("local.first.cloud_type", "local.first.cloud"),
        ("local.named.web.docker_args", "local.named.web.args"),
        ("one(runpod_pod.many).image_name", "one(runpod_pod.many).image"),
        (
            "(var.on ? runpod_pod.one : local.first).image_name",
            "(var.on ? runpod_pod.one : local.first).image",
        ),
        (
            "[for pod in concat(runpod_pod.many, [runpod_pod.one]) : pod.image_name]",
            "[for pod in concat(runpod_pod.many, [runpod_pod.one]) : pod.image]",
        ),
        (
            "[for runpod_pod in var.others : runpod_pod.one.image_name]",
            "[for runpod_pod in var.others : runpod_pod.one.image_name]",
        ),
        (
            "\"%{for pod in runpod_pod.many}${pod.image_name}%{endfor}\"",
            "\"%{for pod in runpod_pod.many}${pod.image}%{endfor}\"",
        ),
        (
            "\"runpod_pod.one.image_name $${runpod_pod.one.image_name}\"",
            "\"runpod_pod.one.image_name $${runpod_pod.one.image_name}\"",
        ),
        ("!runpod_endpoint.e.flashboot", "!(runpod_serverless_endpoint.e.flashboot != \"OFF\")"),
        ("runpod_endpoint.e.gpu_type_ids[0]", "var.gpus[0]"),
        (
            "data.runpod_endpoint_workers.w.workers[*].uptime_ms",
            "[for item in data.runpod_endpoint_workers.w.workers : try(item.uptime_seconds * 1000, null)]",
        ),
        (
            "data.runpod_ecr_delegations.all.ecr_delegations[*].id",
            "data.runpod_registry_delegations.all.delegations[*].id",
        ),
    ] {
        let text = rewrite(&in_output(before));
        assert_eq!(
            text.lines().rfind(|line| line.starts_with("  value = ")),
            Some(format!("  value = {after}").as_str())
        );
    }
}

#[test]
fn what_cannot_be_followed_is_listed() {
    for (text, level, message) in [
        (in_output("jsonencode(runpod_pod.one)"), Level::Action, "whole objects of `runpod_pod`"),
        (in_output("lookup(runpod_pod.one, \"image_name\")"), Level::Action, "whole objects of `runpod_pod`"),
        (in_output("[runpod_endpoint.e][0].gpu_type_ids"), Level::Action, "can't be worked out"),
        (in_output("runpod_pod.one.bid_per_gpu"), Level::Action, "no longer reports `bid_per_gpu`"),
        (in_output("runpod_pod.many[0].env"), Level::Action, "it used to be null"),
        (in_output("try(runpod_pod.many[0], { ports = 1 }).ports"), Level::Action, "Give both today's type"),
        (
            BLOCKS.replace("count      = 2", "volume_in_gb = 0\n  volume_mount_path = \"/v\""),
            Level::Note,
            "`volume_mount_path` is dropped",
        ),
        (
            BLOCKS.replace("count      = 2", "env = [\"A=1\"]\n  lifecycle { ignore_changes = [env[0]] }"),
            Level::Action,
            "all of `env` is now ignored",
        ),
        (
            BLOCKS.replace("count      = 2", "docker_args = \"a\"\n  docker_start_cmd = [\"b\"]"),
            Level::Action,
            "`docker_start_cmd = [\"b\"]` is dropped",
        ),
    ] {
        let notices = try_rewrite(&text).unwrap().notices;
        assert!(
            notices.iter().any(|notice| notice.level == level && notice.message.contains(message)),
            "{message} is not in {notices:#?}"
        );
    }
}

#[test]
fn comments_and_layout_are_kept() {
    let before = r#"# Above.
resource "runpod_pod" "a" {
  for_each = var.pods

  name        = each.key
  image_name  = "a" # pinned
  template_id = ""  # unused
  env = [
    "A=1", # first

    # Second.
    "B=${each.value.b}",
  ]

  network_volume_id = var.on ? runpod_network_volume.v[0].id : null
  ports             = var.ports

  lifecycle {
    ignore_changes = [image_name, volume_mount_path, machine_id]
  }

  provisioner "local-exec" {
    command = "echo ${self.cost_per_hr}"
  }
}

resource "other_thing" "b" {
  for_each = runpod_pod.a
  image    = each.value.image_name

  dynamic "rule" {
    for_each = runpod_pod.a
    content {
      disk = rule.value.container_disk_in_gb
    }
  }
}
"#;
    let after = r#"# Above.
resource "runpod_pod" "a" {
  for_each = var.pods

  name  = each.key
  image = "a" # pinned
  env = {
    A = "1" # first

    # Second.
    B = each.value.b
  }

  network_volumes = var.on ? [{ volume_id = runpod_network_volume.v[0].id, path = "/workspace" }] : null
  ports           = local.a_ports

  lifecycle {
    ignore_changes = [image, network_volumes[0].path]
  }

  provisioner "local-exec" {
    command = "echo ${self.cost}"
  }
}

locals {
  # A list, where `ports` used to take one string.
  a_ports = (
    var.ports == null || var.ports == ""
    ? ["8888/http", "22/tcp"]
    : compact([for item in split(",", var.ports) : trimspace(item)])
  )
}

resource "other_thing" "b" {
  for_each = runpod_pod.a
  image    = each.value.image

  dynamic "rule" {
    for_each = runpod_pod.a
    content {
      disk = rule.value.disk
    }
  }
}
"#;
    assert_eq!(rewrite(before), after);
}

#[test]
fn a_test_that_the_author_made_is_not_repeated() {
    let text = rewrite(
        "resource \"runpod_pod\" \"a\" {\nimage_name = var.a != \"\" ? var.a : null\nnetwork_volume_id = var.b != \"\" ? var.b : null\n}\n",
    );
    assert!(text.contains("image = var.a != \"\" ? var.a : null\n"), "{text}");
    assert!(
        text.contains("network_volumes = var.b == null || var.b == \"\" ? null : [{ volume_id = var.b, path"),
        "{text}"
    );
}

#[test]
fn locals_that_double_at_each_step_are_not_unfolded() {
    let step = |n: u32| {
        ["a", "b"]
            .map(|side| format!("{side}{} = {{ x = local.{side}{n}, y = local.{side}{n} }}\n", n + 1))
            .concat()
    };
    let steps: String = (0..40).map(step).collect();
    let text = format!(
        "{BLOCKS}locals {{\na0 = runpod_pod.one\nb0 = runpod_pod.one\n{steps}either = var.on ? local.a40 : local.b40\n}}\n"
    );
    assert!(
        try_rewrite(&text).unwrap().notices.iter().any(|notice| notice.message.contains("whole objects"))
    );
}

#[test]
fn a_layout_of_the_authors_own_stays() {
    let block = |arguments| format!("resource runpod_template t {{\n\tname=\"t\"\n{arguments}}}");
    assert_eq!(
        rewrite(&block("\timage_name   =  \"a\"\n\tvolume_in_gb=20\n")),
        block("\timage   =  \"a\"\n\tpersistent_volume = {\n\t\tsize = 20\n\t\tpath = \"/workspace\"\n\t}\n")
    );
}

#[test]
fn what_was_migrated_by_hand_is_not_converted_again() {
    let block = |disk| {
        format!(
            "resource \"runpod_pod\" \"a\" {{\n  name = \"a\"\n  image = \"a\"\n  ports = [\"80/http\"]\n  env = {{ A = 1 }}\n  {disk} = 9\n}}\n"
        )
    };
    assert_eq!(rewrite(&block("container_disk_in_gb")), block("disk"));
}

#[test]
fn todays_examples_need_no_change() {
    let examples = crate::world::repository("examples");
    let dirs = ["resources", "data-sources"].iter().flat_map(|kind| examples.join(kind).read_dir().unwrap());
    let dirs: Vec<_> = dirs.map(|dir| dir.unwrap().path()).collect();
    let migration = tfsmith_migrate::plan(
        &generated::PROVIDER,
        &dirs,
        tfsmith_migrate::Options { can_move: true, read: None },
    )
    .unwrap();
    assert!(
        dirs.len() > 40 && migration.changes.is_empty() && migration.notices.is_empty(),
        "{migration:#?}"
    );
}
