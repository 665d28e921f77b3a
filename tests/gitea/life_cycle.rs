//! Fifteen types in one configuration, through everything that can happen to an object.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tfsmith_harness::{Action, Project};

use crate::server::Gitea;
use crate::tutorial;

/// Each resource of main.tf, and where Gitea has it. `{KEY}` stands for an attribute. What others lie in comes last.
const OBJECTS: [(&str, &str); 15] = [
    ("gitea_issue.typo", "/repos/{owner}/{repo}/issues/{number}"),
    ("gitea_repository_label.bug", "/repos/{owner}/{repo}/labels/{id}"),
    ("gitea_milestone.launch", "/repos/{owner}/{repo}/milestones/{id}"),
    ("gitea_collaborator.writer", "/repos/{owner}/{repo}/collaborators/{collaborator}"),
    ("gitea_repository_hook.ci", "/repos/{owner}/{repo}/hooks/{id}"),
    ("gitea_branch_protection.main", "/repos/{owner}/{repo}/branch_protections/{rule_name}"),
    ("gitea_repository_key.deploy", "/repos/{owner}/{repo}/keys/{id}"),
    ("gitea_repository_actions_variable.edition", "/repos/{owner}/{repo}/actions/variables/{name}"),
    ("gitea_repository_actions_secret.token", "/repos/{owner}/{repo}/actions/secrets/{name}"),
    ("gitea_oauth_application.portal", "/user/applications/oauth2/{id}"),
    ("gitea_team_member.writer", "/teams/{team_id}/members/{username}"),
    ("gitea_team.docs", "/teams/{id}"),
    ("gitea_repository.site", "/repos/{owner}/{name}"),
    ("gitea_organization.acme", "/orgs/{name}"),
    ("gitea_user.writer", "/users/{username}"),
];
const PARENTS: usize = 4;
const APPLICATION: &str = "gitea_oauth_application.portal";
const USER: &str = "gitea_user.writer";

#[test]
fn fifteen_types_are_applied_updated_imported_made_again_and_destroyed() {
    let gitea = Gitea::start();
    // With an issue elsewhere, ours has an id that is not its number.
    gitea.ordinary.post("/user/repos", json!({ "name": "other" }));
    gitea.ordinary.post("/repos/dev/other/issues", json!({ "title": "Not managed" }));
    let authored = tutorial::provider(&gitea);
    let builder =
        authored.project(gitea.api()).own_requirements().env("GITEA_API_KEY", &gitea.ordinary.token);
    let project = builder.env("TF_VAR_admin_token", &gitea.admin.token).build();
    let mut world = World { gitea: &gitea, project };

    world.apply();
    world.update();
    world.import();
    world.delete_behind_terraform_s_back();
    world.project.destroy();
    assert_eq!(gitea.admin.get("/admin/orgs"), json!([]));
    assert_eq!(gitea.admin.status("/users/writer"), 404);
    assert_eq!(gitea.ordinary.get("/user/applications/oauth2"), json!([]));
    assert_eq!(gitea.ordinary.get("/repos/dev/other/issues/1")["title"], "Not managed");
}

struct World<'a> {
    gitea: &'a Gitea,
    project: Project,
}

impl World<'_> {
    fn apply(&self) {
        let plan = self.project.config(include_str!("main.tf")).plan();
        let shown = plan.render();
        for secret in ["Change-me-1234", "for-the-hook", "first-secret-value"] {
            assert!(!shown.contains(secret), "{shown}");
        }
        plan.apply();
        self.assert_edition("first", "read");
        let issue = self.held("gitea_issue.typo");
        assert_ne!(issue["id"], issue["number"]);

        // Only the create's answer has the secret.
        let secret = self.client_secret();
        self.project.refresh();
        assert_eq!(self.client_secret(), secret);
        self.project.plan().assert_empty();
    }

    fn update(&mut self) {
        let secret = self.client_secret();
        self.project.set_env("TF_VAR_edition", "second");
        let plan = self.project.plan();
        let is_fixed =
            |address: &str| ["gitea_repository_key.deploy", "gitea_team_member.writer"].contains(&address);
        let updated = OBJECTS.iter().filter(|(address, _)| !is_fixed(address));
        assert_eq!(
            plan.actions(),
            updated.map(|(address, _)| (address.to_string(), Action::Update)).collect()
        );
        plan.apply();
        self.assert_edition("second", "admin");
        // Gitea makes a new one with each update.
        assert_ne!(self.client_secret(), secret);
        self.project.plan().assert_empty();
    }

    fn import(&self) {
        let import = |(address, path): (&str, &str)| {
            let keys = path.split('/').filter(|step| step.starts_with('{')).collect::<Vec<_>>().join("/");
            format!("import {{\n  to = {address}\n  id = \"{}\"\n}}\n", self.fill(address, &keys))
        };
        let (imports, before) = (OBJECTS.map(import).concat(), self.paths());
        self.project.write("imports.tf", imports).remove("terraform.tfstate");
        let plan = self.project.plan();
        // What no read returns, such as a password, is taken from the configuration.
        let mut completed = plan.actions();
        completed.retain(|_, action| *action != Action::Import);
        let unread =
            ["gitea_collaborator.writer", "gitea_repository_actions_secret.token", "gitea_team.docs", USER];
        assert_eq!(
            completed,
            unread.map(|address| (address.to_owned(), Action::Update)).into(),
            "{}",
            plan.render()
        );
        plan.apply();
        self.project.remove("imports.tf").plan().assert_empty();
        assert_eq!(self.paths(), before);
        self.assert_edition("second", "admin");
    }

    fn delete_behind_terraform_s_back(&self) {
        let (leaves, parents) = OBJECTS.split_at(OBJECTS.len() - PARENTS);
        let all_but_the_application: Vec<_> =
            OBJECTS.into_iter().filter(|(it, _)| *it != APPLICATION).collect();
        for (deleted, lost) in [(leaves, leaves), (parents, &all_but_the_application)] {
            for (address, path) in deleted {
                match self.fill(address, path) {
                    path if *address == USER => self.gitea.admin.delete(&format!("/admin{path}")),
                    path => self.gitea.ordinary.delete(&path),
                }
            }
            let plan = self.project.plan();
            assert_eq!(
                plan.actions(),
                lost.iter().map(|(address, _)| (address.to_string(), Action::Create)).collect()
            );
            plan.apply();
            self.assert_edition("second", "admin");
        }
    }

    /// Gitea has what this edition configures, and no update has reset what it left alone.
    #[track_caller]
    fn assert_edition(&self, edition: &str, permission: &str) {
        let the = |noun: &str| json!(format!("The {edition} {noun}"));
        let expected = [
            (USER, "/full_name", the("writer")),
            ("gitea_organization.acme", "/description", the("organization")),
            ("gitea_organization.acme", "/website", json!("https://example.com")),
            ("gitea_team.docs", "/description", the("team")),
            ("gitea_team_member.writer", "/login", json!("writer")),
            ("gitea_repository.site", "/description", the("repository")),
            ("gitea_repository.site", "/private", json!(true)),
            ("gitea_repository_label.bug", "/description", the("label")),
            ("gitea_milestone.launch", "/description", the("milestone")),
            ("gitea_issue.typo", "/body", the("issue")),
            ("gitea_issue.typo", "/milestone/title", json!("Launch")),
            ("gitea_issue.typo", "/labels/0/name", json!("bug")),
            ("gitea_repository_hook.ci", "/branch_filter", json!(edition)),
            ("gitea_repository_hook.ci", "/authorization_header", json!("Bearer for-the-hook")),
            ("gitea_branch_protection.main", "/protected_file_patterns", json!(format!("{edition}.txt"))),
            ("gitea_branch_protection.main", "/required_approvals", json!(1)),
            ("gitea_repository_key.deploy", "/read_only", json!(true)),
            ("gitea_repository_actions_variable.edition", "/data", json!(edition)),
            (APPLICATION, "/name", the("portal")),
            (APPLICATION, "/confidential_client", json!(true)),
        ];
        for (address, field, value) in expected {
            assert_eq!(self.held(address).pointer(field), Some(&value), "{field} of {address}");
        }
        let dev = &self.gitea.ordinary;
        assert_eq!(dev.get("/repos/acme/site/actions/secrets")[0]["description"], the("secret"));
        assert_eq!(dev.get("/repos/acme/site/collaborators/writer/permission")["permission"], permission);
    }

    #[track_caller]
    fn client_secret(&self) -> String {
        let secret = self.project.state().resource(APPLICATION)["client_secret"].clone();
        secret.as_str().filter(|it| !it.is_empty()).expect("state has the client's secret").to_owned()
    }

    /// The object as Gitea has it.
    #[track_caller]
    fn held(&self, address: &str) -> Value {
        self.gitea.ordinary.get(&self.paths()[address])
    }

    fn paths(&self) -> BTreeMap<&'static str, String> {
        OBJECTS.into_iter().map(|(address, path)| (address, self.fill(address, path))).collect()
    }

    fn fill(&self, address: &str, template: &str) -> String {
        let state = self.project.state();
        let step = |step: &str| match step.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
            Some(key) => state.resource(address)[key].to_string().replace('"', ""),
            None => step.to_owned(),
        };
        template.split('/').map(step).collect::<Vec<_>>().join("/")
    }
}
