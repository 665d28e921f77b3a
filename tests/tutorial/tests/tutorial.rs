//! The tutorial, step by step: `init`, `scaffold`, `generate`, `cargo build` and real Terraform.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, thread};

use clap::Parser;
use kanban_server::{KEY, Kanban};
use serde_json::json;
use tfsmith_harness::{Action, Plugin, Project, Run, install};

const DOCUMENT: &str = include_str!("../kanban.yaml");
const CONFIGURATION: &str = include_str!("../main.tf");

const DECLARATION: &str = r#"
attributes:
  size: { was: { name: story_points, before: "0.2", note: It is now text. } }
"#;

/// One test, since its steps share a crate whose build is most of the time taken.
#[test]
fn a_document_becomes_a_provider_that_follows_it() {
    let (kanban, listener) = (Kanban::default(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (server, url) = (kanban.clone(), format!("http://{}", listener.local_addr().unwrap()));
    thread::spawn(|| server.serve(listener));

    let provider = Crate::new();
    let project = || {
        let builder = Project::builder(provider.build()).own_requirements();
        builder.env("KANBAN_BASE_URL", &url).env("KANBAN_API_KEY", KEY).build()
    };
    life_cycle(project(), &kanban);

    let last_field = "        labels: { type: array";
    let new_field = "        storyPoints: { type: integer, maximum: 13, description: How hard it is. }\n";
    let document = DOCUMENT.replace(last_field, &format!("{new_field}{last_field}"));
    provider.generate(&document);
    let page = fs::read_to_string(provider.0.join("generated/docs/resources/card.md")).unwrap();
    assert!(page.lines().any(|it| it.contains("`story_points`") && it.contains("How hard it is.")), "{page}");
    let released = project();
    new_field_reaches_terraform_and_the_wire(&released, &kanban);

    provider.tfsmith(&["record"]);
    provider.edit("overrides/provider.yaml", |text| text.replace("0.1.0", "0.2.0"));
    for name in ["resources/card", "data-sources/board_card", "data-sources/board_cards"] {
        provider.edit(&format!("overrides/{name}.yaml"), |text| format!("{text}{DECLARATION}"));
    }
    provider.generate(&document.replace("storyPoints: { type: integer, maximum: 13", "size: { type: string"));
    provider.tfsmith(&["generate", "--check"]);
    let tables = fs::read_to_string(provider.0.join("generated/migration/tables.md")).unwrap();
    assert!(tables.lines().any(|it| it.contains("`story_points`") && it.contains("`size`")), "{tables}");
    declared_rename_carries_users_along(&released, &project(), &provider.build());
}

fn life_cycle(mut project: Project, kanban: &Kanban) {
    let card = || kanban.store().objects["/boards/1/cards/2"].clone();
    project.config(CONFIGURATION).apply();
    assert_eq!(
        card(),
        json!({ "id": 2, "title": "Write the docs", "column": "todo", "labels": ["writing"] })
    );
    project.plan().assert_empty();

    // A PUT loses what it leaves out, so the title and the labels must travel with the column.
    let moved = CONFIGURATION.replace("\"todo\"", "\"doing\"");
    project.config(&moved).plan().assert_action("kanban_card.docs", Action::Update).apply();
    assert_eq!(
        card(),
        json!({ "id": 2, "title": "Write the docs", "column": "doing", "labels": ["writing"] })
    );

    project.forget("kanban_card.docs");
    project.import("kanban_card.docs", "1/2");
    project.plan().assert_empty();

    let reads = r#"
        data "kanban_board" "found" { name = "Launch" }
        data "kanban_board_cards" "all" { board_id = data.kanban_board.found.id }
        output "titles" { value = data.kanban_board_cards.all.items[*].title }
    "#;
    project.write("reads.tf", reads).apply();
    assert_eq!(project.output("titles"), json!(["Write the docs"]));
    project.remove("reads.tf");

    project.set_env("KANBAN_API_KEY", "another-key");
    project.try_plan().failure().error("401");
    project.set_env("KANBAN_API_KEY", KEY);

    kanban.store().objects.remove("/boards/1/cards/2");
    project.plan().assert_action("kanban_card.docs", Action::Create).apply();
    project.destroy();
    assert!(kanban.store().objects.is_empty());
}

fn new_field_reaches_terraform_and_the_wire(project: &Project, kanban: &Kanban) {
    let with_points =
        |points| CONFIGURATION.replace("  column ", &format!("  story_points = {points}\n  column "));
    project.config(with_points(21)).try_plan().error("at most 13");
    project.config(with_points(5)).apply();
    let cards: Vec<_> =
        kanban.store().objects.values().filter_map(|it| it.get("storyPoints").cloned()).collect();
    assert_eq!(cards, [5]);
    assert_eq!(project.state().resource("kanban_card.docs")["story_points"], 5);
}

fn declared_rename_carries_users_along(released: &Project, project: &Project, plugin: &Plugin) {
    project.config(released.read("main.tf")).write("terraform.tfstate", released.read("terraform.tfstate"));
    let mut migrate = project.program(&plugin.binary);
    Run::capture(migrate.args(["migrate", "--write", "--terraform-version", "1.15.5"])).unwrap().success();
    assert!(project.read("main.tf").contains("  size "), "{}", project.read("main.tf"));
    // Without a refresh, only the state upgrade can have given `size` its value.
    project.plan_with(&["-refresh=false"]).assert_empty();
}

/// The provider's folder. It is the same in every run, so that Cargo keeps what it has built.
struct Crate(PathBuf);

impl Crate {
    fn new() -> Self {
        let this = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("terraform-provider-kanban"));
        if this.0.exists() {
            fs::remove_dir_all(&this.0).unwrap();
        }
        this.tfsmith(&["init"]);
        // The workspace's versions are the ones that are downloaded.
        fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../../Cargo.lock"), this.0.join("Cargo.lock"))
            .unwrap();
        let document = this.0.join("kanban.yaml");
        fs::write(&document, DOCUMENT).unwrap();
        this.tfsmith(&["scaffold", "--spec", document.to_str().unwrap()]);
        let resources = this.0.join("overrides/resources");
        fs::rename(resources.join("board_card.yaml"), resources.join("card.yaml")).unwrap();
        this.generate(DOCUMENT);
        this
    }

    fn edit(&self, file: &str, change: impl FnOnce(&str) -> String) {
        let path = self.0.join(file);
        fs::write(&path, change(&fs::read_to_string(&path).unwrap())).unwrap();
    }

    fn generate(&self, document: &str) {
        fs::write(self.0.join("kanban.yaml"), document).unwrap();
        self.tfsmith(&["generate"]);
    }

    fn tfsmith(&self, arguments: &[&str]) {
        #[derive(Parser)]
        struct Arguments {
            #[command(subcommand)]
            command: tfsmith::cli::Command,
        }
        let Arguments { command } = Arguments::parse_from([&["tfsmith"], arguments].concat());
        assert_eq!(command.run(&self.0), ExitCode::SUCCESS, "tfsmith {arguments:?}");
    }

    fn build(&self) -> Plugin {
        let (target, mut cargo) = (install::target_dir().unwrap(), Command::new(env!("CARGO")));
        // These describe this test's package. Build scripts that watch them would rebuild for nothing.
        for (name, _) in
            env::vars().filter(|(it, _)| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
        {
            cargo.env_remove(name);
        }
        cargo.current_dir(&self.0).args(["build", "--offline", "--target-dir"]).arg(&target);
        let built = Run::capture(&mut cargo).unwrap().success();
        assert!(!built.stderr.contains("warning"), "{built}");
        let binary = format!("debug/terraform-provider-kanban{}", env::consts::EXE_SUFFIX);
        Plugin::new("kanban/kanban", "0.1.0", target.join(binary))
    }
}
