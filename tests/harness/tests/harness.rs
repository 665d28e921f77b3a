//! The harness itself, tried on Terraform's built-in `terraform_data`.

use std::fs::{self, File};
use std::io::Write;

use tfsmith_harness::install::{self, Release};
use tfsmith_harness::{Action, Builder, Cli, Feature, Installation, Plugin, Product, Project, Version};

fn builder() -> Builder {
    Project::builder(Plugin::new("acme/unused", "1.0.0", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")))
}

#[test]
fn follows_a_resource_through_its_life() {
    let project = builder().own_requirements().env("TF_VAR_word", "one").build();
    let config = |body: &str| {
        project.config(format!(
            "variable \"word\" {{}}\noutput \"word\" {{ value = var.word }}\n\
             resource \"terraform_data\" \"a\" {{\n for_each = toset([\"k\"])\n {body}\n}}"
        ))
    };
    let address = r#"terraform_data.a["k"]"#;

    config("input = 1").plan().assert_action(address, Action::Create).apply();
    assert_eq!(project.state().addresses(), [address]);
    assert_eq!(project.output("word"), "one");
    project.plan().assert_action(address, Action::NoOp).assert_empty();

    let plan = config("input = 2").plan();
    assert!(!plan.is_empty());
    assert_eq!(plan.assert_action(address, Action::Update).change(address)["after"]["input"], 2);
    config("triggers_replace = 1").plan().assert_action(address, Action::Replace);

    project.destroy();
    assert_eq!(project.state().get(address), None);
}

#[test]
fn a_diagnostic_names_its_argument() {
    let project = builder().own_requirements().build();
    project.config("resource \"terraform_data\" \"a\" {\n  colour = 1\n}");
    assert_eq!(project.try_validate().error("Unsupported").attribute.as_deref(), Some("colour"));
    project.config("resource \"terraform_data\" \"a\" { input = var.absent }");
    assert_eq!(project.try_plan().error("undeclared").attribute.as_deref(), Some("input"));
}

#[test]
fn init_finds_the_plugin_in_the_mirror() {
    let project = builder().installation(Installation::Mirror).build();
    project.init();
    assert!(project.read(".terraform.lock.hcl").contains("acme/unused"));
}

#[test]
fn the_default_search_never_reaches_a_registry() {
    let text =
        builder().installation(Installation::Implied).build().run(&["init", "-no-color"]).failure().text();
    assert!(text.contains("does not offer a"), "{text}");
}

#[test]
fn a_development_override_needs_no_init() {
    // The plugin is no program, so getting as far as starting it is all that can be seen here.
    builder()
        .build()
        .config("resource \"unused_thing\" \"a\" {}")
        .try_validate()
        .error("failed to instantiate provider");
}

#[cfg(unix)]
#[test]
fn an_interrupt_reaches_terraform() {
    let project = builder().own_requirements().build();
    project.config(
        "resource \"terraform_data\" \"a\" {\n provisioner \"local-exec\" { command = \"trap '' INT; touch up; exec sleep 100\" }\n}",
    );
    let mut apply = project.spawn(&["apply", "-auto-approve", "-no-color"]);
    apply.wait_for_output("Creating...");
    apply.wait_until(|| project.path().join("up").exists());
    apply.interrupt();
    assert!(apply.finish().failure().text().contains("Interrupt received"));
    assert!(project.state().is_tainted("terraform_data.a"));
}

#[test]
fn features_follow_product_and_version() {
    let supports = |product, version: &str, feature| {
        Cli { path: "unused".into(), product, version: version.parse().unwrap() }.supports(feature)
    };
    assert!(!supports(Product::Terraform, "1.7.5", Feature::CrossTypeMoved));
    assert!(supports(Product::Terraform, "1.14.0-rc1", Feature::Actions));
    assert!(supports(Product::OpenTofu, "1.11.5", Feature::WriteOnly));
    assert!(!supports(Product::OpenTofu, "1.15.0", Feature::Query));
    assert!("1.x".parse::<Version>().is_err());
}

#[cfg(unix)]
#[test]
fn a_download_must_match_its_checksum() {
    let site = tempfile::tempdir().unwrap();
    let archive = site.path().join(format!("tool_1.0.0_{}.zip", install::platform()));
    let mut zip = zip::ZipWriter::new(File::create(&archive).unwrap());
    zip.start_file("tool", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(b"program").unwrap();
    zip.finish().unwrap();
    fs::write(site.path().join("tool_1.0.0_SHA256SUMS"), install::checksum_line(&archive).unwrap()).unwrap();
    let release =
        Release { base_url: format!("file://{}", site.path().display()), stem: "tool_1.0.0".into() };

    install::from_release(&release, &site.path().join("good")).unwrap();
    assert_eq!(fs::read(site.path().join("good/tool")).unwrap(), b"program");

    File::options().append(true).open(&archive).unwrap().write_all(b"!").unwrap();
    let error = install::from_release(&release, &site.path().join("bad")).unwrap_err();
    assert!(error.to_string().contains("checksum"), "{error}");
    assert!(!site.path().join("bad").exists());
}
