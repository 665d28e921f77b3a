//! `terraform-provider-runpod`: the plugin that Terraform starts, and a few commands for people.

mod hooks;

use std::process::ExitCode;

fn main() -> ExitCode {
    tfsmith_runtime::run(&generated::PROVIDER, hooks::table)
}
