//! The plugin that Terraform starts. `install [DIR]` copies it to where `terraform init` finds it.

use std::process::ExitCode;

use generated::PROVIDER;
use generated::hooks::Hooks;

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next() {
        // Each hook that the overrides name becomes a field of `Hooks`.
        None => tfsmith_runtime::serve(&PROVIDER, || Hooks {}.table()),
        Some(command) if command == "install" => {
            tfsmith_runtime::install(&PROVIDER, arguments.next().map(Into::into))
        }
        Some(_) => {
            eprintln!("usage: {} install [DIR]", env!("CARGO_BIN_NAME"));
            ExitCode::FAILURE
        }
    }
}
