//! A real Prefect server on loopback, with an empty database.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use tfsmith_harness::{Run, install};

const VERSION: &str = "3.10.0";
pub const USERNAME: &str = "admin";
pub const PASSWORD: &str = "correct horse";

pub struct Prefect {
    /// With the `/api` that every path starts with.
    pub url: String,
    process: Child,
    home: TempDir,
}

impl Prefect {
    pub fn start() -> Self {
        let (program, home) = (installed(), TempDir::new().unwrap());
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let url = format!("http://127.0.0.1:{port}/api");
        let log = File::create(home.path().join("log")).unwrap();
        let process = Command::new(program)
            .args(["server", "start", "--no-services", "--host", "127.0.0.1", "--port", &port.to_string()])
            .env_clear()
            .env("HOME", home.path())
            .env("PREFECT_HOME", home.path())
            .env("PREFECT_API_URL", &url)
            .env("PREFECT_SERVER_API_AUTH_STRING", format!("{USERNAME}:{PASSWORD}"))
            .env("PREFECT_SERVER_UI_ENABLED", "false")
            .env("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
            .env("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")
            .env("DO_NOT_TRACK", "1")
            // Short pages, so that a few objects fill several.
            .env("PREFECT_API_DEFAULT_LIMIT", "5")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        let mut this = Self { url, process, home };
        this.wait_until_ready();
        this
    }

    fn wait_until_ready(&mut self) {
        for _ in 0..600 {
            if self.curl("GET", "/health", &Value::Null).succeeded() {
                return;
            }
            if self.process.try_wait().unwrap().is_some() {
                break;
            }
            sleep(Duration::from_millis(500));
        }
        panic!("Prefect did not start:\n{}", fs::read_to_string(self.home.path().join("log")).unwrap());
    }

    /// The answer to a call that must succeed.
    #[track_caller]
    pub fn call(&self, method: &str, path: &str, body: Value) -> Value {
        let run = self.curl(method, path, &body).success();
        if run.stdout.is_empty() { Value::Null } else { run.json() }
    }

    fn curl(&self, method: &str, path: &str, body: &Value) -> Run {
        let mut curl = Command::new("curl");
        curl.args(["--silent", "--show-error", "--fail", "--noproxy", "*", "--request", method]);
        curl.arg("--user").arg(format!("{USERNAME}:{PASSWORD}")).arg(format!("{}{path}", self.url));
        if !body.is_null() {
            curl.args(["--header", "Content-Type: application/json", "--data", &body.to_string()]);
        }
        Run::capture(&mut curl).unwrap()
    }
}

impl Drop for Prefect {
    fn drop(&mut self) {
        // It fails only if the server has ended already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn installed() -> PathBuf {
    let folder = install::once(&format!("prefect-{VERSION}"), |folder| {
        Run::capture(Command::new("python3").args(["-m", "venv"]).arg(folder))?.check()?;
        let mut pip = Command::new(folder.join("bin/pip"));
        pip.args(["install", "--quiet", "--no-compile", "--disable-pip-version-check"]);
        Run::capture(pip.arg(format!("prefect=={VERSION}")))?.check().map(drop)
    });
    folder.unwrap().join("bin/prefect")
}
