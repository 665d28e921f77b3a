//! Wall time, CPU time and peak memory of a process.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use tfsmith_harness::Run;

use super::Rig;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub wall_ms: f64,
    pub cpu_ms: f64,
    pub peak_mib: f64,
}

impl Rig<'_> {
    /// Runs `command` under the meter. It must succeed.
    pub fn usage(&self, command: &Command) -> Result<Usage> {
        let log = tempfile::NamedTempFile::new()?;
        let mut meter = Command::new(&self.meter);
        meter.arg(log.path()).arg(command.get_program()).args(command.get_args());
        Run::capture(meter.current_dir(command.get_current_dir().unwrap_or(&self.repo.root)))?.check()?;
        Usage::take(log.path())
    }
}

impl Usage {
    /// Empties the meter's log, and returns the sum of its times and the highest of its peaks.
    pub fn take(log: &Path) -> Result<Self> {
        let lines = fs::read_to_string(log)?;
        ensure!(!lines.is_empty(), "no process was measured");
        fs::write(log, "")?;
        lines.lines().try_fold(Self::default(), |total, line| {
            let [wall_ms, cpu_ms, peak_mib]: [f64; 3] = serde_json::from_str(line)?;
            Ok(Self {
                wall_ms: total.wall_ms + wall_ms,
                cpu_ms: total.cpu_ms + cpu_ms,
                peak_mib: total.peak_mib.max(peak_mib),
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
