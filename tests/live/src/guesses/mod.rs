//! The guesses of docs/sandbox.md, each with the probe that settles it.

mod account;
mod endpoints;
mod pods;
mod templates;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;

use crate::api::Answer;
use crate::lab::Lab;

pub struct Guess {
    /// Its row in docs/sandbox.md.
    pub topic: &'static str,
    pub claim: &'static str,
    probe: fn(&Lab) -> Result<Finding>,
}

pub enum Finding {
    Holds,
    /// With what the API does instead.
    Differs(String),
    /// There is nothing to compare, so this is only what was seen.
    Recorded(String),
    NotProbed(String),
}

/// Probes that share an object stand together, and those that end its life come last.
pub fn probe_all(lab: &Lab) -> Vec<(&'static Guess, Finding)> {
    let guesses =
        [templates::GUESSES, endpoints::GUESSES, pods::GUESSES, account::GUESSES].into_iter().flatten();
    let probe = |guess: &'static Guess| {
        let finding = (guess.probe)(lab).unwrap_or_else(|error| Finding::NotProbed(format!("{error:#}")));
        let _ = writeln!(io::stdout(), "{:10}  {}: {}", finding.verdict(), guess.topic, guess.claim);
        (guess, finding)
    };
    guesses.map(probe).collect()
}

const fn guess(topic: &'static str, claim: &'static str, probe: fn(&Lab) -> Result<Finding>) -> Guess {
    Guess { topic, claim, probe }
}

impl Finding {
    fn holds_if(holds: bool, instead: impl Display) -> Result<Self> {
        Ok(if holds { Self::Holds } else { Self::Differs(instead.to_string()) })
    }

    fn status(answer: &Answer, guessed: u16) -> Result<Self> {
        Self::holds_if(answer.status == guessed, format!("{} {}", answer.status, answer.detail()).trim_end())
    }

    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Differs(_) => "DIFFERS",
            Self::Recorded(_) => "recorded",
            Self::NotProbed(_) => "not probed",
        }
    }

    pub fn detail(&self) -> &str {
        match self {
            Self::Holds => "",
            Self::Differs(detail) | Self::Recorded(detail) | Self::NotProbed(detail) => detail,
        }
    }
}
