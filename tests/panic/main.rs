//! A panic in the provider loses no object and shows no secret.
//!
//! This program is both the test and, when Terraform starts it, the provider with hooks that panic.

use std::env;
use std::process::ExitCode;

use generated::PROVIDER;
use generated::hooks::Hooks;
use runpod_sandbox::{Kind, Options, Sandbox};
use tfsmith_harness::{Plugin, Project};
use tfsmith_runtime::model::Value;
use tfsmith_runtime::{Hook, HookCall, HookTable, Result};

const TEMPLATE: &str = "runpod_template.a";
const SECRET: &str = "Zq7mK2xw9P";

fn main() -> ExitCode {
    if env::var_os("TF_PLUGIN_MAGIC_COOKIE").is_some() {
        return tfsmith_runtime::serve(&PROVIDER, hooks);
    }
    a_panic_after_a_write_leaves_what_was_written_in_state();
    println!("test a_panic_after_a_write_leaves_what_was_written_in_state ... ok");
    ExitCode::SUCCESS
}

fn hooks() -> HookTable {
    async fn bug(call: HookCall) -> Result<Value> {
        panic!("unexpected {}", call.attributes)
    }
    let [add_endpoint_time_billed, bill_by_gpu_type, write_readme] = [(); 3].map(|()| Hook::new(bug));
    Hooks { add_endpoint_time_billed, bill_by_gpu_type, write_readme }.table()
}

fn a_panic_after_a_write_leaves_what_was_written_in_state() {
    let sandbox = Sandbox::start(Options::default().without_delays());
    let project =
        Project::builder(Plugin::new(PROVIDER.source, PROVIDER.version, env::current_exe().unwrap()))
            .env("RUNPOD_API_BASE_URL", sandbox.url())
            .env("RUNPOD_API_KEY", "any")
            .env("TF_LOG", "error")
            .env("TF_VAR_secret", SECRET)
            .build();
    project.write("variables.tf", "variable \"secret\" { sensitive = true }");

    let apply_and_panic = |image: &str| {
        project.config(format!(
            "resource \"runpod_template\" \"a\" {{\n name = \"a\"\n image = \"{image}\"\n \
             env = {{ TOKEN = var.secret }}\n readme = \"Hello\"\n}}"
        ));
        let run = project.try_apply();
        run.error("The provider hit a bug");
        assert!(run.stderr.contains(file!()), "the log doesn't say where: {run}");
        assert!(!run.text().contains(SECRET), "{run}");

        let (stored, existing) =
            (project.state().resource(TEMPLATE).clone(), sandbox.objects(Kind::Template));
        assert_eq!(existing.len(), 1);
        assert_eq!((&stored["id"], &stored["image"]), (&existing[0]["id"], &image.into()));
        assert!(stored["readme"].is_null());
    };
    apply_and_panic("created:1");
    assert!(project.state().is_tainted(TEMPLATE));
    project.run(&["untaint", TEMPLATE]).success();
    apply_and_panic("updated:1");
}
