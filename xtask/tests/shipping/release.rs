//! `cargo xtask release`.

use crate::Checkout;

fn with_zips() -> Checkout {
    let checkout = Checkout::new();
    for platform in ["darwin_arm64", "windows_amd64"] {
        checkout.sh.write_file(checkout.asset(&format!("{platform}.zip")), platform).unwrap();
    }
    checkout
}

#[test]
fn tags_a_commit_that_holds_the_registry_pages() {
    let checkout = with_zips();
    let tag = format!("v{}", checkout.version);
    checkout.xtask(&["release", "--publish", "--key", &checkout.key("rsa2048")]).success();

    let origin = |args: &[&str]| checkout.git(&[&["--git-dir", "../origin.git"], args].concat());
    assert_eq!(origin(&["rev-parse", &format!("{tag}^")]), origin(&["rev-parse", "main"]));
    assert_eq!(origin(&["log", "-1", "--format=%s", "main"]), format!("Release {tag}"));
    assert!(origin(&["show", "main:overrides/released.json"]).contains(&checkout.version));
    assert_eq!(origin(&["ls-tree", "--name-only", "main:docs"]), "manual.md");
    assert_eq!(origin(&["show", &format!("{tag}:docs/manual.md")]), "# Manual");
    for page in ["index.md", "resources/pod.md"] {
        assert_eq!(
            origin(&["show", &format!("{tag}:docs/{page}")]),
            origin(&["show", &format!("main:generated/docs/{page}")])
        );
    }
    assert_eq!(checkout.git(&["status", "--porcelain"]), "");

    let assets = ["darwin_arm64.zip", "windows_amd64.zip", "manifest.json", "SHA256SUMS", "SHA256SUMS.sig"];
    let assets = assets.map(|suffix| checkout.asset(suffix).display().to_string()).join(" ");
    assert_eq!(checkout.gh_log(), format!("release create {tag} --verify-tag --generate-notes {assets}\n"));
    assert!(checkout.xtask(&["release"]).failure().stderr.contains("already released"));
}

#[test]
fn commits_nothing_when_something_is_wrong() {
    let checkout = with_zips();
    let refuses = |args: &[&str], reason: &str| {
        let run = checkout.xtask(args).failure();
        assert!(run.stderr.contains(reason), "{run}");
        assert_eq!(checkout.git(&["rev-list", "--all", "--count"]), "1");
    };
    refuses(&["release", "--key", &checkout.key("ed25519")], "only RSA and DSA");
    refuses(&["release", "--key", "absent.asc"], "can't read the key absent.asc");
    checkout.sh.remove_path("target").unwrap();
    refuses(&["release"], "has no zip");
    checkout.sh.write_file("notes.txt", "unfinished").unwrap();
    refuses(&["release"], "notes.txt");
}
