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
