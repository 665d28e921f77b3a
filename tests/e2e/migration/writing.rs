//! Writing files: all or none, with their owners, and within the limits.

use super::{migrate, setting};

fn volume(index: usize) -> String {
    format!(
        "resource \"runpod_network_volume\" \"v{index}\" {{\n  name = \"v\"\n  size = 10\n  data_center_id = \"EU-RO-1\"\n}}\n"
    )
}

#[test]
fn input_past_a_limit_is_refused() {
    let (_sandbox, project) = setting();
    project.config(volume(0));
    let nested = |depth| format!("locals {{\n  a = {}{}\n}}\n", "[".repeat(depth), "]".repeat(depth));
    for (file, text, message) in [
        ("big.tf", "#".repeat(33 << 20), "big.tf: This is larger than the limit of 32 MiB"),
        ("big.tf.json", " ".repeat(33 << 20), "big.tf.json: This is larger than the limit of 32 MiB"),
        ("deep.tf", nested(100_000), "deep.tf:2: This is nested deeper than the limit of 100 levels"),
        ("long.tf", format!("locals {{ a = [{}] }}", "1,".repeat(1_000_001)), "the limit of 1000000 values"),
    ] {
        project.write(file, text);
        let run = migrate(&project, &["--write"]);
        assert!(run.code == Some(1) && run.text().contains(message), "{}", run.text());
        assert_eq!(project.remove(file).read("main.tf"), volume(0));
    }
    project.write("deep.tf", nested(60));
    migrate(&project, &["--write"]).success();
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_all_files_changed_or_none() {
    use std::process::{Command, Stdio};

    const FILES: usize = 1000;
    // The signal comes once the first copy is being written, or once the first file has been replaced.
    for waits_for_replacement in [false, true] {
        let (_sandbox, project) = setting();
        let name = |index| format!("f{index:04}.tf");
        for index in 0..FILES {
            project.write(name(index), volume(index));
        }
        let entries = || project.path().read_dir().unwrap().count();
        let before = entries();
        let mut command = project.program(crate::world::BINARY);
        let mut child = command
            .args(["migrate", "--write", "--terraform-version=1.8"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let has_begun =
            || if waits_for_replacement { project.read(name(0)) != volume(0) } else { entries() > before };
        while !has_begun() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        if child.try_wait().unwrap().is_none() {
            Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        }
        let succeeded = child.wait().unwrap().success();
        let changed = (0..FILES).filter(|index| project.read(name(*index)) != volume(*index)).count();
        assert_eq!((changed, entries()), (if succeeded { FILES } else { 0 }, before));
    }
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner_and_its_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let (_sandbox, project) = setting();
    let path = project.config(volume(0)).path().join("main.tf");
    // Only root can give a file away. For anyone else it stays their own.
    if path.metadata().unwrap().uid() == 0 {
        chown(&path, Some(1234), Some(5678)).unwrap();
    }
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    let access = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access();
    migrate(&project, &["--write"]).success();
    assert_ne!(project.read("main.tf"), volume(0));
    assert_eq!(access(), before);
}
