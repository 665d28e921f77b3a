//! The `runpod-sandbox` command: prints its base URL and serves until it is stopped.

use std::process::ExitCode;

use clap::Parser;
use runpod_sandbox::{Options, Sandbox};

#[derive(Parser)]
#[command(name = "runpod-sandbox", version, about, long_about = None)]
struct Command {
    /// The loopback port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 0)]
    port: u16,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Command { port, options } = Command::parse();
    match Sandbox::start_on(port, options) {
        Ok(sandbox) => {
            println!("{}", sandbox.url());
            loop {
                std::thread::park();
            }
        }
        Err(error) => {
            eprintln!("error: cannot listen on 127.0.0.1:{port}: {error}");
            ExitCode::FAILURE
        }
    }
}
