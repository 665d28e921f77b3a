//! Ctrl-C as a request to clean up and stop.

use std::io;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts;
use tfsmith_terraform::Run;

/// How long a signal may take to be passed on.
const SIGNAL_DELAY: Duration = Duration::from_millis(20);

#[derive(Clone, Default)]
pub struct Interrupt {
    requested: Arc<AtomicBool>,
    signalled: Arc<AtomicBool>,
}

impl Interrupt {
    /// From now on, Ctrl-C, a cancelled CI job and a closed terminal no longer end this process.
    pub fn on_signals() -> io::Result<Self> {
        let this = Self::default();
        let signals = [
            consts::SIGINT,
            consts::SIGTERM,
            #[cfg(unix)]
            consts::SIGHUP,
        ];
        for signal in signals {
            signal_hook::flag::register(signal, this.signalled.clone())?;
        }
        Ok(this)
    }

    /// Unlike a signal, this lets a running Terraform finish.
    pub fn request(&self) {
        self.requested.store(true, Ordering::SeqCst);
    }

    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::SeqCst) || self.is_signalled()
    }

    fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::SeqCst)
    }

    /// Runs Terraform in a process group of its own, and passes it only the first signal that this process gets.
    ///
    /// At one signal, Terraform stops with its state saved. At a second, it would exit and forget a create under way.
    pub(crate) fn shield(&self, mut terraform: Command) -> Result<Run> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut terraform, 0);
        let awaits_signal = cfg!(unix) && !self.is_signalled();
        let child = terraform.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let child =
            child.with_context(|| format!("could not start {}", terraform.get_program().display()))?;
        let output = thread::scope(|scope| {
            let (id, (_running, ended)) = (child.id(), mpsc::channel());
            if awaits_signal {
                scope.spawn(move || self.forward_signal(id, &ended));
            }
            child.wait_with_output()
        })?;
        Ok(Run::new(&terraform, output.status, &output.stdout, &output.stderr))
    }

    fn forward_signal(&self, process: u32, ended: &Receiver<()>) {
        while ended.recv_timeout(SIGNAL_DELAY) == Err(RecvTimeoutError::Timeout) {
            if self.is_signalled() {
                // Slim images have no `kill` but the shell's. If it fails, Terraform finishes its step.
                let _ = Command::new("sh").args(["-c", &format!("kill -s INT {process}")]).output();
                return;
            }
        }
    }
}
