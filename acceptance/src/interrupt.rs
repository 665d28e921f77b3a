//! Ctrl-C as a request to clean up and stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts;

#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on, Ctrl-C, a cancelled CI job and a closed terminal no longer end this process.
    ///
    /// They reach the whole process group, so a running Terraform stops by itself, with its state saved.
    pub fn on_signals() -> io::Result<Self> {
        let this = Self::default();
        let signals = [
            consts::SIGINT,
            consts::SIGTERM,
            #[cfg(unix)]
            consts::SIGHUP,
        ];
        for signal in signals {
            signal_hook::flag::register(signal, this.0.clone())?;
        }
        Ok(this)
    }

    pub fn request(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
