//! The compiled way: `init`, `scaffold`, `generate`, `cargo build`, real Terraform, and on to `docs` and `dist`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use kanban_server::{KEY, Kanban};
use serde_json::json;
use tfsmith_harness::{Action, Plugin, Project, Proxy, Run, install};
use tfsmith_mirror::Mirror;

use crate::kanban::{self, DOCUMENT};

const CONFIGURATION: &str = include_str!("../tutorial/main.tf");

const DECLARATION: &str = r#"
attributes:
  size: { was: { name: story_points, before: "0.2", note: It is now text. } }
"#;

/// One test, since its steps share a crate whose build is most of the time taken.
#[test]
fn a_document_becomes_a_provider_that_follows_it() {
    let provider = Crate::new();
    let project_for = |plugin, url: &str| {
        Project::builder(plugin)
            .own_requirements()
            .env("KANBAN_BASE_URL", url)
            .env("KANBAN_API_KEY", KEY)
            .build()
    };
    let [compiled, installed] = [provider.build(), provider.install()].map(|plugin| {
        let (kanban, url) = kanban::serve();
        let proxy = Proxy::start(&url, |_| None);
        let mut project = project_for(plugin, &proxy.url);
        life_cycle(&mut project, &kanban);
        // Terraform reads objects in parallel, so their order means nothing.
        let mut requests = proxy.requests();
        requests.sort();
        (project.schema(), requests)
    });
    assert_eq!(compiled, installed, "`tfsmith install` must run the very provider that is compiled");

    let (kanban, url) = kanban::serve();
    let project = || project_for(provider.build(), &url);
    let last_field = "        labels: { type: array";
    let new_field = "        storyPoints: { type: integer, maximum: 13, description: How hard it is. }\n";
    let document = DOCUMENT.replace(last_field, &format!("{new_field}{last_field}"));
    provider.generate(&document);
    let page = fs::read_to_string(provider.0.join("generated/docs/resources/card.md")).unwrap();
    assert!(page.lines().any(|it| it.contains("`story_points`") && it.contains("How hard it is.")), "{page}");
    provider.edit("src/main.rs", |_| behaviour_recipe());
    let released = project();
    released.config(CONFIGURATION.replace("Write the docs", "WRITE")).validate().warning("The title shouts");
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
    it_can_be_shipped(&provider);
}

fn behaviour_recipe() -> String {
    let recipes = include_str!("../../docs/recipes.md");
    recipes.split("```").find_map(|block| block.strip_prefix("rust")).unwrap().to_owned()
}

fn life_cycle(project: &mut Project, kanban: &Kanban) {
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

fn it_can_be_shipped(provider: &Crate) {
    provider.tfsmith(&["docs"]);
    let page = fs::read_to_string(provider.0.join("target/site/html/provider/resources/card.html")).unwrap();
    assert!(page.contains("terraform-provider-kanban</title>") && page.contains("How hard it is."), "{page}");

    let binaries = install::target_dir().unwrap().join("debug");
    let dist = provider.tfsmith(&["dist", "--binaries", binaries.to_str().unwrap()]);
    assert!(dist.stderr.contains("loads the packed provider"), "{dist}");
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
        fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.lock"), this.0.join("Cargo.lock")).unwrap();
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

    #[track_caller]
    fn tfsmith(&self, arguments: &[&str]) -> Run {
        let mut tfsmith = Command::new(env!("CARGO_BIN_EXE_tfsmith"));
        Run::capture(tfsmith.arg("--root").arg(&self.0).args(arguments)).unwrap().success()
    }

    fn build(&self) -> Plugin {
        let (target, mut cargo) = (install::target_dir().unwrap(), install::cargo());
        cargo.current_dir(&self.0).args(["build", "--offline", "--target-dir"]).arg(&target);
        let built = Run::capture(&mut cargo).unwrap().success();
        assert!(!built.stderr.contains("warning"), "{built}");
        plugin(target.join(format!("debug/terraform-provider-kanban{}", env::consts::EXE_SUFFIX)))
    }

    fn install(&self) -> Plugin {
        let mirror = Mirror { root: self.0.join("target/mirror") };
        self.tfsmith(&["install", "--dir", mirror.root.to_str().unwrap()]);
        Plugin::installed(&mirror, plugin(PathBuf::new()).package())
    }
}

fn plugin(binary: PathBuf) -> Plugin {
    Plugin::new("kanban/kanban", "0.1.0", binary)
}
