//! `init`. The tutorial's test compiles what it writes.

use crate::folder::{Folder, KANBAN, assert_has};

#[test]
fn the_crate_and_the_provider_get_one_name_in_either_order() {
    let folder = Folder::empty();
    folder.write("api.yaml", KANBAN);
    folder.run("init terraform-provider-Work-Wall", 0);
    folder.run("scaffold --spec api.yaml --out terraform-provider-Work-Wall/overrides", 0);
    assert_has(&folder.read("terraform-provider-Work-Wall/Cargo.toml"), "\"terraform-provider-workwall\"");
    assert_has(&folder.read("terraform-provider-Work-Wall/overrides/provider.yaml"), "name: workwall\n");

    folder.run("scaffold --spec api.yaml", 0);
    folder.run("init --runtime file:///srv/tfsmith.git", 0);
    assert_has(&folder.read("Cargo.toml"), "\"terraform-provider-kanban\"");
    assert_has(&folder.read("Cargo.toml"), "tfsmith-runtime = { git = \"file:///srv/tfsmith.git\" }");
}

#[test]
fn writes_nothing_when_something_is_wrong() {
    let folder = Folder::empty();
    assert_has(&folder.run("init --name My_Cloud", 1), "can't name a provider");
    assert_has(&folder.run("init --name acme --runtime nowhere", 1), "source is not in this folder");
    folder.write("src/main.rs", "mine");
    assert_has(&folder.run("init --name acme", 1), "exists already");
    assert_eq!(folder.read("src/main.rs"), "mine");
    assert!(!folder.path("Cargo.toml").exists());
}

#[test]
fn says_whether_the_crate_builds_elsewhere() {
    let folder = Folder::empty();
    assert_has(&folder.run("init here --name acme", 0), "builds only on this machine");
    assert_has(&folder.read("here/README.md"), "builds only on the machine");

    let report = folder.run("init anywhere --name acme --runtime file:///srv/tfsmith.git --rev 1a2b3c", 0);
    assert!(!(report + &folder.read("anywhere/README.md")).contains("builds only"));
    let dependency = r#"tfsmith-program = { git = "file:///srv/tfsmith.git", rev = "1a2b3c" }"#;
    assert_has(&folder.read("anywhere/Cargo.toml"), dependency);
}

#[test]
fn adds_what_a_repository_lacks_and_keeps_what_it_has() {
    let folder = Folder::empty();
    folder.write("README.md", "mine");
    assert_has(&folder.run("init --name acme", 0), "Kept README.md");
    assert_eq!(folder.read("README.md"), "mine");
    assert_has(&folder.read(".gitignore"), "target/");
    assert_has(&folder.read("terraform-registry-manifest.json"), "6.0");
    assert_has(&folder.read(".github/workflows/ci.yml"), "--provider target/debug/terraform-provider-acme");
    assert_has(&folder.read(".github/workflows/release.yml"), "tfsmith release --publish");
}
