//! Wall time, CPU time and peak memory of a process.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tfsmith_harness::Run;
use wait4::Wait4;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub wall_ms: f64,
    pub cpu_ms: f64,
    pub peak_mib: f64,
}

/// Run a program and append its usage to a log.
///
/// A child's peak memory is never reported below its parent's, so the parent is this fresh, small process.
#[derive(clap::Args)]
pub struct Meter {
    log: PathBuf,
    program: PathBuf,
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

impl Meter {
    pub fn run(self) -> Result<ExitCode> {
        let start = Instant::now();
        let ended = Command::new(self.program).args(self.args).spawn()?.wait4()?;
        let usage = Usage {
            wall_ms: milliseconds_since(start),
            cpu_ms: (ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1e3,
            peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        };
        let line = serde_json::to_string(&usage)? + "\n";
        File::options().create(true).append(true).open(self.log)?.write_all(line.as_bytes())?;
        Ok(ended
            .status
            .code()
            .and_then(|code| u8::try_from(code).ok())
            .map_or(ExitCode::FAILURE, ExitCode::from))
    }
}

impl Usage {
    /// Runs `command` under a [`Meter`]. It must succeed.
    pub fn of(command: &Command) -> Result<Self> {
        let log = tempfile::NamedTempFile::new()?;
        let mut meter = Command::new(std::env::current_exe()?);
        meter.arg("meter").arg(log.path()).arg("--").arg(command.get_program()).args(command.get_args());
        if let Some(folder) = command.get_current_dir() {
            meter.current_dir(folder);
        }
        Run::capture(&mut meter)?.check()?;
        Self::take(log.path())
    }

    /// Empties a [`Meter`]'s log, and returns the sum of its times and the highest of its peaks.
    pub fn take(log: &Path) -> Result<Self> {
        let lines = fs::read_to_string(log)?;
        ensure!(!lines.is_empty(), "no process was measured");
        fs::write(log, "")?;
        lines.lines().try_fold(Self::default(), |total, line| {
            let one: Self = serde_json::from_str(line)?;
            Ok(Self {
                wall_ms: total.wall_ms + one.wall_ms,
                cpu_ms: total.cpu_ms + one.cpu_ms,
                peak_mib: total.peak_mib.max(one.peak_mib),
            })
        })
    }
}

/// The medians for each subject. After one warm-up round they take turns, so that noise falls on all alike.
pub fn medians<T>(runs: usize, subjects: &[T], measure: impl Fn(&T) -> Result<Usage>) -> Result<Vec<Usage>> {
    let round = || subjects.iter().map(&measure).collect::<Result<Vec<_>>>();
    round()?;
    let rounds = (0..runs).map(|_| round()).collect::<Result<Vec<_>>>()?;
    let medians = (0..subjects.len()).map(|subject| {
        let median = |field: fn(&Usage) -> f64| {
            let mut values: Vec<_> = rounds.iter().map(|round| field(&round[subject])).collect();
            values.sort_by(f64::total_cmp);
            values[(runs - 1) / 2].midpoint(values[runs / 2])
        };
        Usage {
            wall_ms: median(|it| it.wall_ms),
            cpu_ms: median(|it| it.cpu_ms),
            peak_mib: median(|it| it.peak_mib),
        }
    });
    Ok(medians.collect())
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn medians_leave_out_the_warm_up_and_keep_subjects_apart() {
        let readings = RefCell::new([900.0, 900.0, 3.0, 30.0, 1.0, 10.0, 8.0, 80.0, 2.0, 20.0].into_iter());
        let read = |_: &()| Ok(Usage { wall_ms: readings.borrow_mut().next().unwrap(), ..Usage::default() });
        let medians = medians(4, &[(), ()], read).unwrap();
        assert_eq!([medians[0].wall_ms, medians[1].wall_ms], [2.5, 25.0]);
    }
}
