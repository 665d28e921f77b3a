//! `tfsmith docs`, on a small repository.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use tfsmith_harness::Run;
use xshell::Shell;

const GEAR: &str = r#"---
page_title: "acme_gear Resource - acme"
description: |-
  A gear.
---

# acme_gear (Resource)

~> **Warning:** Replacing a gear
loses its [teeth](#nestedatt--teeth).

```terraform
-> "{{#include secrets}}"
```

<a id="nestedatt--teeth"></a>
### Nested Schema for `teeth`

- `pitch` (Number)<a id="attr--teeth--pitch"></a> The gap in `mm`. It is at least 1.
"#;

fn build(readme: &str, args: &[&str]) -> (TempDir, Run) {
    let (sh, root) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
    sh.change_dir(root.path());
    for (path, text) in [
        ("README.md", readme),
        ("ARCHITECTURE.md", "# Architecture\n"),
        ("Cargo.toml", ""),
        ("docs/a.md", "# Later\n"),
        ("docs/b.md", "# Sooner\n\n[Home][]\n\n[Home]: ../README.md\n\n## Two words\n"),
        ("generated/docs/index.md", "# acme Provider\n\n[Start](guides/start.md)\n"),
        ("generated/docs/guides/more.md", "# More\n"),
        ("generated/docs/guides/start.md", "# Start\n"),
        (
            "generated/docs/data-sources/gear.md",
            "# acme_gear (Data Source)\n\n!> **Deprecated:** Count them.\n",
        ),
        ("generated/docs/resources/gear.md", &format!("\u{feff}{}", GEAR.replace('\n', "\r\n"))),
    ] {
        sh.write_file(path, text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_tfsmith"));
    let run = Run::capture(command.arg("--root").arg(root.path()).arg("docs").args(args)).unwrap();
    (root, run)
}

#[track_caller]
fn assert_holds(root: impl AsRef<Path>, file: &str, expected: &str) {
    let text = fs::read_to_string(root.as_ref().join("target/site").join(file)).unwrap();
    assert!(text.contains(expected), "{file} lacks {expected}:\n{text}");
}

#[test]
fn joins_the_manual_and_the_registry_pages() {
    let readme = "# Home\n\n[**b** `c`](docs/b.md#two-words), [gear](generated/docs/resources/gear.md), [`x`](Cargo.toml).";
    let (root, run) = build(readme, &[]);
    run.success();
    assert_holds(&root, "html/docs/a.html", "<title>Later - Home</title>");
    assert_holds(&root, "src/SUMMARY.md", "# Manual\n\n- [Sooner]");
    assert_holds(
        &root,
        "html/index.html",
        r#"<a href="docs/b.html#two-words"><strong>b</strong> <code>c</code></a>, "#,
    );
    assert_holds(
        &root,
        "html/index.html",
        r#"<a href="provider/resources/gear.html">gear</a>, <code>x</code>."#,
    );
    assert_holds(&root, "html/docs/b.html", r#"<p><a href="../index.html">Home</a></p>"#);

    let gear = "html/provider/resources/gear.html";
    assert_holds(&root, gear, "blockquote-tag-warning");
    assert_holds(&root, gear, "<p>Replacing a gear\nloses its");
    assert_holds(&root, gear, r#"-&gt; "{{#include secrets}}""#);
}

#[test]
fn the_menu_has_the_parts_of_the_readme_and_opens_with_the_guides() {
    let readme = "# Home\n\n## Build\n\n| Page |\n|---|\n| [b](docs/b.md) |\n\n\
                  ## Use\n\nNot [this](ARCHITECTURE.md).\n\n| Page |\n|---|\n| [a](docs/a.md) |\n| [All](generated/docs/index.md) |\n";
    let (root, run) = build(readme, &[]);
    run.success();
    let expected = "[Home](<index.md>)

# Use

- [Start](<provider/guides/start.md>)
- [More](<provider/guides/more.md>)
- [Reference](<provider/index.md>)
  - [Resources](<provider/resources.md>)
    - [acme_gear (resource)](<provider/resources/gear.md>)
  - [Data sources](<provider/data-sources.md>)
    - [acme_gear (data source, deprecated)](<provider/data-sources/gear.md>)
- [Later](<docs/a.md>)

# Build

- [Sooner](<docs/b.md>)

# Manual

- [Architecture](<ARCHITECTURE.md>)
";
    assert_holds(&root, "src/SUMMARY.md", expected);
    assert_holds(&root, "html/provider/resources.html", r#"gear.html">acme_gear</a></td><td>A gear.</td>"#);
    assert_holds(&root, "addresses.js", r#""attributes":[["teeth.pitch","The gap in mm."]]"#);
}

#[test]
fn the_404_page_knows_the_path_that_the_site_is_under() {
    for (path, base) in [("/acme", "/acme/"), ("", "/")] {
        let (root, run) = build("# Home\n", &["--base-path", path]);
        run.success();
        assert_holds(&root, "html/404.html", &format!(r#"<base href="{base}">"#));
    }
}

#[test]
fn source_files_link_to_the_repository() {
    let (root, run) = build("# Home\n\n[x](Cargo.toml)", &["--source-url", "https://example.com/blob/main/"]);
    run.success();
    assert_holds(&root, "html/index.html", r#"<a href="https://example.com/blob/main/Cargo.toml">x</a>"#);
}

#[test]
fn names_every_broken_link() {
    let readme =
        "# Home\n\n[a](docs/gone.md) [b](docs/b.md#gone) [c](#nowhere) <img src=\"gone.png\"> [d](../..)";
    let errors = build(readme, &[]).1.failure().stderr;
    let expected = "error: broken links:
  README.md: docs/gone.md does not exist
  README.md: ../.. does not exist
  README.md: docs/b.md has no anchor #gone
  README.md: gone.png does not exist
  README.md: README.md has no anchor #nowhere
";
    assert!(errors.ends_with(expected), "{errors}");
}
