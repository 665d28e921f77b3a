//! `terraform-provider-runpod install`, and a plain `init` after it.

use std::fs;
use std::path::Path;

use runpod_sandbox::{Kind, Options, Sandbox};
use tfsmith_harness::{Installation, Project, Run};

use crate::world::{BINARY, project_for, repository};

fn first_pod() -> (Project, Sandbox) {
    let sandbox = Sandbox::start(Options::default().without_delays());
    let project = project_for(&sandbox).installation(Installation::Implied).own_requirements().build();
    project.write("provider.tf", fs::read(repository("examples/provider/provider.tf")).unwrap());
    project.write("main.tf", fs::read(repository("examples/resources/runpod_pod/resource.tf")).unwrap());
    (project, sandbox)
}

fn install(project: &Project, program: impl AsRef<Path>, args: &[&str]) -> Run {
    Run::capture(project.program(program).arg("install").args(args)).unwrap()
}

#[test]
fn a_plain_init_finds_it_until_it_is_undone() {
    let (project, sandbox) = first_pod();
    let message = install(&project, BINARY, &[]).success().stdout;
    project.init();
    project.apply();
    assert_eq!(project.output("pod_id"), sandbox.objects(Kind::Pod)[0]["id"]);

    assert!(message.contains("can't go back to the runpod/runpod that it replaces"), "{message}");

    let uninstall = || Run::capture(project.program(BINARY).arg("uninstall")).unwrap();
    uninstall().success();
    assert!(uninstall().failure().stderr.contains("doesn't hold runpod/runpod"));
    let asked_the_registry = project.run(&["init", "-upgrade", "-no-color"]).failure().text();
    assert!(asked_the_registry.contains("does not offer a"), "{asked_the_registry}");
}

#[cfg(target_os = "linux")]
#[test]
fn it_follows_xdg_and_leaves_the_home_folder_alone() {
    let (mut project, _sandbox) = first_pod();
    project.set_env("XDG_DATA_HOME", project.path().join("data"));
    install(&project, BINARY, &[]).success();
    assert_eq!(fs::read_dir(project.home()).unwrap().count(), 0);
    project.init();
}

#[cfg(unix)]
#[test]
fn an_installed_copy_can_install_over_itself() {
    let (project, _sandbox) = first_pod();
    let args = ["--dir", "terraform.d/plugins"];
    install(&project, BINARY, &args).success();
    let package = format!("{}/registry.terraform.io/runpod/runpod/{}", args[1], generated::PROVIDER.version);
    let folder = project.path().join(package);
    let mut files = fs::read_dir(folder.join(tfsmith_harness::install::platform())).unwrap();

    install(&project, files.next().unwrap().unwrap().path(), &args).success();
    project.init();
    project.validate();
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let (project, _sandbox) = first_pod();
    let run = install(&project, BINARY, &["--dir", "main.tf"]).failure();
    assert!(run.stderr.starts_with("error: can't write to main.tf"), "{run}");
}
