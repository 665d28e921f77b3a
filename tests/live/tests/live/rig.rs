//! An account that holds something of its own, and the command that runs against it.

use std::fs;
use std::process::Command;

use runpod_sandbox::{ApiKey, Kind, MAIN_ACCOUNT, Options, Sandbox};
use serde_json::json;
use tempfile::TempDir;
use tfsmith_harness::{Cli, Run};

pub const KEY: &str = "a-key-of-no-known-shape";
const WRITE_ONLY_KEY: &str = "another-key";

const KINDS: [Kind; 9] = [
    Kind::Pod,
    Kind::Endpoint,
    Kind::Template,
    Kind::Registry,
    Kind::Secret,
    Kind::CostCenter,
    Kind::Tag,
    Kind::GlobalVolume,
    Kind::NetworkVolume,
];

pub struct Rig {
    pub sandbox: Sandbox,
    scratch: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        // An old run lingers for good, so that the probe of it doesn't depend on speed.
        let options =
            Options { still_uptime: false, linger_ms: 3_600_000, ..Options::default().without_delays() };
        let sandbox = Sandbox::start(Options { page_size: 2.try_into().ok(), ..options });
        sandbox.add_key(ApiKey::new(WRITE_ONLY_KEY, MAIN_ACCOUNT).scoped(&["templates:write"]));
        sandbox.seed(Kind::Template, "theirs", json!({ "name": "tfsmith-notes", "image": "nginx" }));
        let keys = ["AAAA a", "AAAB b"]
            .map(|end| format!("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{}{end}", "A".repeat(39)));
        assert_eq!(sandbox.call("PUT", "/v2/account/ssh-keys", json!({ "keys": keys })).0, 200);
        Self { sandbox, scratch: TempDir::new().unwrap() }
    }

    pub fn command(&self, url: &str, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_runpod-live"));
        command.args(["--root", concat!(env!("CARGO_MANIFEST_DIR"), "/../.."), "live", "--base-url", url]);
        command.arg("--report").arg(self.scratch.path().join("report.md")).args(args);
        command.env("RUNPOD_API_KEY", KEY).env("RUNPOD_WRITE_ONLY_KEY", WRITE_ONLY_KEY);
        command.env(Cli::VARIABLE, &Cli::current().path);
        command
    }

    pub fn run(&self, url: &str, args: &[&str]) -> Run {
        Run::capture(&mut self.command(url, args)).unwrap()
    }

    pub fn report(&self) -> String {
        fs::read_to_string(self.scratch.path().join("report.md")).unwrap()
    }

    /// The topic and the claim of each guess with this verdict. The empty one stands for any.
    pub fn guesses(&self, verdict: &str) -> Vec<(String, String)> {
        let report = self.report();
        let rows = report
            .lines()
            .filter(|it| it.starts_with("| "))
            .skip(1)
            .map(|it| it[2..].split(" | ").collect::<Vec<_>>());
        rows.filter(|cells| cells[2].starts_with(verdict))
            .map(|cells| (cells[0].to_owned(), cells[1].to_owned()))
            .collect()
    }

    #[track_caller]
    pub fn assert_account_is_as_it_was(&self) {
        let names: Vec<_> = KINDS
            .into_iter()
            .flat_map(|kind| self.sandbox.objects(kind))
            .map(|it| it["id"].clone())
            .collect();
        assert_eq!(names, ["theirs"]);
    }
}
