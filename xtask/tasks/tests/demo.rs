//! `cargo xtask demo`, on the programs that `cargo xtask test` built beside it.

use std::path::Path;
use std::process::Command;

use tfsmith_harness::Run;

#[test]
fn the_demo_creates_and_destroys_a_pod() {
    let tasks = Path::new(env!("CARGO_BIN_EXE_xtask-tasks"));
    let mut demo = Command::new(tasks);
    demo.args(["--root", concat!(env!("CARGO_MANIFEST_DIR"), "/../.."), "demo", "--binaries"]);
    let output = Run::capture(demo.arg(tasks.with_file_name(""))).unwrap().success().text();
    for step in ["successfully initialized", "Plan: 1 to add", "Resources: 1 added", "Resources: 1 destroyed"]
    {
        assert!(output.contains(step), "no {step:?} in {output}");
    }
}
