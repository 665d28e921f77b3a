//! The plugin that Terraform starts, with the commands `install`, `uninstall` and `migrate`.

use std::process::ExitCode;

use generated::hooks::Hooks;

fn main() -> ExitCode {
    // Each hook that the overrides name becomes a field of `Hooks`.
    tfsmith_program::run(&generated::PROVIDER, || Hooks {}.table())
}
