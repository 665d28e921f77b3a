//! What a first `cargo xtask generate` has to compile.

use std::process::Command;

#[test]
fn generating_needs_neither_the_network_nor_what_it_generates() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--offline", "--package", "xtask", "--edges", "normal,build", "--prefix", "none"]);
    let tree = String::from_utf8(cargo.output().unwrap().stdout).unwrap();
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"prettyplease"), "{tree}");
    for heavy in
        ["terraform-provider-runpod", "tfsmith-runtime", "tfsmith-terraform", "rustls", "tokio", "zip"]
    {
        assert!(!crates.contains(&heavy), "xtask depends on {heavy}");
    }
}
