//! A real Gitea, installed on first use and started on loopback.

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use reqwest::Method;
use reqwest::blocking::Client;
use serde_json::Value;
use tempfile::TempDir;
use tfsmith_harness::{Run, install};

const VERSION: &str = "1.25.5";

pub struct Gitea {
    /// Without the API's path.
    pub root: String,
    pub admin: Account,
    /// Someone who is no administrator.
    pub ordinary: Account,
    process: Child,
    _home: Home,
}

pub struct Account {
    pub token: String,
    api: String,
}

struct Home {
    programs: PathBuf,
    folder: TempDir,
}

impl Gitea {
    pub fn start() -> Self {
        let install = |folder: &_| install::from_conda_forge(&format!("gitea={VERSION}"), folder);
        let programs = install::once(&format!("gitea-{VERSION}"), install).unwrap().join("bin");
        let home = Home { programs, folder: TempDir::new().unwrap() };
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let settings = include_str!("app.ini").replace("3000", &port.to_string());
        fs::write(home.folder.path().join("app.ini"), settings).unwrap();
        home.run("migrate");

        let root = format!("http://127.0.0.1:{port}");
        let [admin, ordinary] = [("chief", "--admin"), ("dev", "--admin=false")].map(|(name, role)| {
            home.run(&format!(
                "admin user create {role} --username {name} --email {name}@example.com --random-password --must-change-password=false"
            ));
            let printed = home.run(&format!("admin user generate-access-token --username {name} --scopes all --raw"));
            Account { token: printed.lines().last().unwrap().to_owned(), api: format!("{root}/api/v1") }
        });
        let process = home.command("web").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut this = Self { root, admin, ordinary, process, _home: home };
        while Client::new().get(format!("{}/version", this.api())).send().is_err() {
            assert_eq!(this.process.try_wait().unwrap(), None, "Gitea ended before it answered");
            thread::sleep(Duration::from_millis(200));
        }
        this
    }

    pub fn api(&self) -> &str {
        &self.admin.api
    }
}

impl Drop for Gitea {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

impl Account {
    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.succeed(Method::GET, path, None)
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.succeed(Method::POST, path, Some(body))
    }

    #[track_caller]
    pub fn delete(&self, path: &str) {
        self.succeed(Method::DELETE, path, None);
    }

    pub fn status(&self, path: &str) -> u16 {
        self.send(Method::GET, path, None).0
    }

    #[track_caller]
    fn succeed(&self, method: Method, path: &str, body: Option<Value>) -> Value {
        let (status, text) = self.send(method, path, body);
        assert!(status < 300, "{path}: {status} {text}");
        if text.is_empty() { Value::Null } else { serde_json::from_str(&text).unwrap() }
    }

    fn send(&self, method: Method, path: &str, body: Option<Value>) -> (u16, String) {
        static CLIENT: std::sync::LazyLock<Client> = std::sync::LazyLock::new(Client::new);
        let request = CLIENT.request(method, format!("{}{path}", self.api));
        let request = request
            .header("authorization", format!("token {}", self.token))
            .header("content-type", "application/json");
        let answer = request.body(body.map(|it| it.to_string()).unwrap_or_default()).send().unwrap();
        (answer.status().as_u16(), answer.text().unwrap())
    }
}

impl Home {
    fn command(&self, line: &str) -> Command {
        let folder = self.folder.path();
        // The package brings the Git that Gitea runs.
        let path = [self.programs.clone()]
            .into_iter()
            .chain(env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>());
        let mut command = Command::new(self.programs.join("gitea"));
        command.current_dir(folder).env("HOME", folder).env("PATH", env::join_paths(path).unwrap());
        command
            .arg("--work-path")
            .arg(folder)
            .arg("--config")
            .arg(folder.join("app.ini"))
            .args(line.split(' '));
        command
    }

    fn run(&self, line: &str) -> String {
        Run::capture(&mut self.command(line)).unwrap().success().stdout
    }
}
