//! `terraform-provider-runpod`: the plugin that Terraform starts, and a few commands for people.

mod behaviour;
mod hooks;

use std::process::ExitCode;

fn main() -> ExitCode {
    tfsmith_program::run(&generated::PROVIDER, || behaviour::add_to(hooks::table().into()))
}
