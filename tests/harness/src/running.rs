//! A command that is still running, in a process group of its own as it would be in a terminal.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::NamedTempFile;

use crate::Run;
use crate::project::must;

/// Turns a hang into a failure. No test should come near it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Running {
    command: Command,
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn start(mut command: Command) -> Result<Self> {
        let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.stdin(Stdio::null()).stdout(stdout.reopen()?).stderr(stderr.reopen()?).spawn()?;
        Ok(Self { command, child, stdout, stderr })
    }

    /// Waits until standard output holds `text`.
    #[track_caller]
    pub fn wait_for_output(&mut self, text: &str) {
        let path = self.stdout.path().to_owned();
        self.wait_until(|| String::from_utf8_lossy(&must(fs::read(&path), &path)).contains(text));
    }

    /// Waits until `condition` holds. Panics with the output if the command ends first.
    #[track_caller]
    pub fn wait_until(&mut self, mut condition: impl FnMut() -> bool) {
        let mut met = false;
        self.poll(|running| {
            let ended = running.has_ended();
            met = condition();
            met || ended
        });
        assert!(met, "the awaited moment never came: {}", self.outcome());
    }

    /// Presses Ctrl-C, which reaches Terraform and its providers alike.
    #[track_caller]
    pub fn interrupt(&self) {
        must(self.signal("INT"), "kill".as_ref()).success();
    }

    /// Sends SIGTERM to Terraform and its providers, as a CI runner does to a cancelled job.
    #[track_caller]
    pub fn terminate(&self) {
        must(self.signal("TERM"), "kill".as_ref()).success();
    }

    /// Waits for the command to end.
    #[track_caller]
    pub fn finish(mut self) -> Run {
        self.poll(Self::has_ended);
        self.outcome()
    }

    #[track_caller]
    fn poll(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "gave up waiting: {}", self.outcome());
            sleep(Duration::from_millis(10));
        }
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn signal(&self, name: &str) -> Result<Run> {
        Run::capture(Command::new("kill").args(["-s", name, "--", &format!("-{}", self.child.id())]))
    }

    /// Ends the command if it still runs.
    fn outcome(&mut self) -> Run {
        self.kill();
        let status = must(self.child.wait(), self.command.get_program().as_ref());
        let [stdout, stderr] = [&self.stdout, &self.stderr].map(|file| must(fs::read(file), file.path()));
        Run::new(&self.command, status, &stdout, &stderr)
    }

    fn kill(&mut self) {
        if !self.has_ended() {
            // Either fails only if there is nothing left for it to end.
            let _ = self.signal("KILL");
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}
