//! `tfsmith release`.

use crate::Checkout;

fn with_zips() -> Checkout {
    let checkout = Checkout::new();
    for platform in ["darwin_arm64", "windows_amd64"] {
        checkout.add_zip(platform);
    }
    checkout
}

#[test]
fn tags_a_commit_that_holds_the_registry_pages() {
    let checkout = with_zips();
    let tag = format!("v{}", checkout.version);
    checkout.tfsmith(&["release", "--publish", "--key", &checkout.key("rsa2048")]).success();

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
    let calls = [
        format!("release create {tag} --draft --verify-tag --generate-notes"),
        format!("release upload {tag} --clobber {assets}"),
        format!("release edit {tag} --draft=false"),
    ];
    assert_eq!(checkout.gh_log().lines().skip(1).collect::<Vec<_>>(), calls);
    assert!(checkout.tfsmith(&["release"]).failure().stderr.contains("already released"));
}

#[test]
fn a_failed_upload_can_be_run_again_but_a_published_file_is_never_replaced() {
    let checkout = with_zips();
    let (key, outage) = (checkout.key("rsa2048"), checkout.scratch.path().join("gh.down"));
    let publish = || checkout.tfsmith(&["release", "--publish", "--key", &key]);
    let calls = |verb: &str| checkout.gh_log().matches(&format!("release {verb} ")).count();
    checkout.sh.write_file(&outage, "").unwrap();
    publish().failure();
    publish().failure();
    assert_eq!(["create", "upload", "edit"].map(calls), [1, 2, 0]);

    // A workflow that is run again starts from the commit that it started from before.
    checkout.git(&["reset", "--quiet", "--hard", "HEAD^"]);
    checkout.sh.remove_path(&outage).unwrap();
    publish().success();
    assert_eq!(checkout.git(&["rev-list", "--count", "origin/main"]), "2");
    assert!(publish().failure().stderr.contains("already released"));
    assert_eq!(["create", "upload", "edit"].map(calls), [1, 3, 1]);
}

#[test]
fn commits_nothing_when_something_is_wrong() {
    let checkout = with_zips();
    let refuses = |args: &[&str], reason: &str| {
        let run = checkout.tfsmith(args).failure();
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
