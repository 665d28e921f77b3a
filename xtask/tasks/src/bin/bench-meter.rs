//! `bench-meter LOG PROGRAM [ARG]...` runs a program, and appends its wall ms, CPU ms and peak MiB to a log.
//!
//! A child's peak memory is never reported below its parent's, so this parent is a program of its own, and small.

use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, ExitCode};
use std::time::Instant;

use wait4::Wait4;

fn main() -> io::Result<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    let (log, program) = args.next().zip(args.next()).ok_or(io::Error::other("expected LOG and PROGRAM"))?;

    let start = Instant::now();
    let ended = Command::new(program).args(args).spawn()?.wait4()?;
    let times = [start.elapsed(), ended.rusage.utime + ended.rusage.stime];
    let [wall_ms, cpu_ms] = times.map(|time| time.as_secs_f64() * 1e3);
    let peak_mib = ended.rusage.maxrss as f64 / f64::from(1 << 20);

    let line = format!("[{wall_ms}, {cpu_ms}, {peak_mib}]\n");
    File::options().create(true).append(true).open(log)?.write_all(line.as_bytes())?;
    Ok(ended.status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
