//! `terraform-provider-runpod`: the plugin that Terraform starts, and a few commands for people.

mod hooks;

use std::process::ExitCode;

use generated::PROVIDER;

fn main() -> ExitCode {
    tfsmith_runtime::serve(&PROVIDER, hooks::table)
}
