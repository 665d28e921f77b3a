//! `cargo xtask live`: checks the provider, and each guess of the sandbox, against a real account.

mod api;
mod guesses;
mod hardware;
mod lab;
mod life_cycles;
mod report;
mod sweep;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use tfsmith_acceptance::{Interrupt, Names};

use crate::api::Api;
use crate::hardware::Hardware;
use crate::lab::Lab;
use crate::life_cycles::LifeCycles;
use crate::report::{Redactor, Report};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    /// The repository
    #[arg(long, value_name = "DIR")]
    root: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Runs `tfsmith test` on Runpod's cheapest objects, and probes each guess that docs/sandbox.md lists
    ///
    /// It takes the key from RUNPOD_API_KEY, states the most that the run can cost, and asks before it creates anything.
    Live(Live),
}

#[derive(clap::Args)]
struct Live {
    /// The API, such as https://api.runpod.io
    #[arg(long, value_name = "URL")]
    base_url: reqwest::Url,
    /// Refuse to start if the run could cost more than this
    #[arg(long, value_name = "DOLLARS", default_value_t = 2.0)]
    max_cost: f64,
    /// After this long, stop and clean up
    #[arg(long, value_name = "SECONDS", default_value_t = 2700)]
    time_limit: u32,
    /// How long a probe waits for a Pod or a worker to react
    #[arg(long, value_name = "SECONDS", default_value_t = 360)]
    patience: u32,
    /// Run only this part
    #[arg(long, value_enum)]
    only: Option<Part>,
    /// Don't ask
    #[arg(long)]
    yes: bool,
    /// Where to write the report [default: target/live-report.md]
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Test this compiled provider, and build none
    #[arg(long, value_name = "FILE")]
    provider: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Provider,
    Guesses,
}

fn main() -> ExitCode {
    let Arguments { root, command: Command::Live(live) } = tfsmith::cli::parse();
    live.run(root).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

impl Live {
    fn run(self, root: PathBuf) -> Result<ExitCode> {
        let api = Api::new(&self.base_url, "RUNPOD_API_KEY")?.context("set RUNPOD_API_KEY")?;
        let write_only = Api::new(&self.base_url, "RUNPOD_WRITE_ONLY_KEY")?;
        let redactor = Redactor::new([&api].into_iter().chain(&write_only), &api.get("/v2/account")?);
        let names = Names::random();
        sweep::require_lists(&api).context("this key can't list what the run would have to clean up")?;
        let hardware = Hardware::cheapest(&api)?;
        self.get_consent(&hardware)?;

        let report_file = self.report.clone().unwrap_or_else(|| root.join("target/live-report.md"));
        let mut file = fs::File::create(&report_file).with_context(|| report_file.display().to_string())?;
        let has = |part| self.only.is_none_or(|only| only == part);
        let life_cycles =
            has(Part::Provider).then(|| LifeCycles::prepare(&root, self.provider.clone(), &hardware));
        let life_cycles = life_cycles.transpose()?;

        let interrupt = Interrupt::on_signals()?;
        let _ = writeln!(io::stdout(), "The objects' names start with {}.\n", names.prefix);
        let (provider, guesses) = self.within_time_limit(&api, &names, &interrupt, || {
            let provider = life_cycles.map(|it| it.run(api.base_url(), &names, &interrupt));
            let patience = Duration::from_secs(self.patience.into());
            let lab = Lab::new(&api, write_only.as_ref(), &hardware, &names.prefix, &interrupt, patience);
            (provider, has(Part::Guesses).then(|| guesses::probe_all(&lab)))
        });
        let _ = writeln!(io::stdout(), "\nCleaning up. A new network volume can take five minutes.");
        let left = sweep::clean(&api, &names.prefix);

        let report = Report { provider, guesses, left, was_cut_short: interrupt.is_requested() };
        let _ = writeln!(io::stdout(), "{}\nThe report is in {}.", report.summary(), report_file.display());
        file.write_all(redactor.redact(&report.to_string()).as_bytes())?;
        Ok(report.exit_code())
    }

    fn get_consent(&self, hardware: &Hardware) -> Result<()> {
        let longest = Duration::from_secs(self.time_limit.into()) + sweep::PATIENCE;
        let worst = (hardware.hourly_cost() * longest.as_secs_f64() / 3600.0 * 100.0).ceil() / 100.0;
        println!("This run rents, at most:\n{hardware}");
        println!(
            "If all of it ran for the whole {} minutes, it would cost ${worst:.2}.",
            longest.as_secs() / 60
        );
        ensure!(
            worst <= self.max_cost,
            "that is more than --max-cost {}: raise it, or lower --time-limit",
            self.max_cost
        );
        if !self.yes {
            print!("Type yes to go on: ");
            io::stdout().flush()?;
            let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
            ensure!(answer.trim() == "yes", "nothing was created");
        }
        Ok(())
    }

    /// At the limit it deletes the run's objects at once, since a step that is under way may take long to stop.
    fn within_time_limit<T>(
        &self,
        api: &Api,
        names: &Names,
        interrupt: &Interrupt,
        work: impl FnOnce() -> T,
    ) -> T {
        let (working, ended) = mpsc::channel::<()>();
        let limit = Duration::from_secs(self.time_limit.into());
        thread::scope(|scope| {
            scope.spawn(move || {
                // Without a message, the work has either run out of time or panicked.
                if ended.recv_timeout(limit).is_err() {
                    interrupt.request();
                    sweep::clean(api, &names.prefix);
                }
            });
            let (working, outcome) = (working, work());
            let _ = working.send(());
            outcome
        })
    }
}
