//! What a run found, in a form that its owner can publish.

use std::fmt;
use std::process::ExitCode;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

use crate::api::Api;
use crate::guesses::{Finding, Guess};

pub struct Report {
    pub provider: Option<tfsmith_acceptance::Report>,
    pub guesses: Option<Vec<(&'static Guess, Finding)>>,
    /// What the sweep could not delete.
    pub left: Vec<String>,
    pub was_cut_short: bool,
}

impl Report {
    /// 1 if the provider failed, something is left or the run was cut short; else 2 if a guess is wrong.
    pub fn exit_code(&self) -> ExitCode {
        let has_failed = self.provider.as_ref().is_some_and(|it| !it.passed());
        if has_failed || self.was_cut_short || !self.left.is_empty() {
            ExitCode::FAILURE
        } else if self.findings().any(|it| matches!(it, Finding::Differs(_))) {
            ExitCode::from(2)
        } else {
            ExitCode::SUCCESS
        }
    }

    pub fn summary(&self) -> String {
        let mut summary = String::new();
        if self.was_cut_short {
            summary += "The run was cut short, by its time limit or by a signal.\n";
        }
        if self.guesses.is_some() {
            let count = |is: fn(&Finding) -> bool| self.findings().filter(|it| is(it)).count();
            summary += &format!(
                "Guesses: {} hold, {} differ, {} not probed.\n",
                count(|it| matches!(it, Finding::Holds)),
                count(|it| matches!(it, Finding::Differs(_))),
                count(|it| matches!(it, Finding::NotProbed(_)))
            );
        }
        if self.left.is_empty() {
            return summary + "Nothing is left in the account.\n";
        }
        summary += "THESE ARE LEFT, and may be billed until you delete them:\n";
        summary + &self.left.iter().map(|object| format!("- {object}\n")).collect::<String>()
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.guesses.iter().flatten().map(|(_, finding)| finding)
    }
}

/// As Markdown.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "# A run against a real account\n\n{}", self.summary())?;
        if let Some(provider) = &self.provider {
            writeln!(out, "\n## The provider, on {}\n", provider.terraform)?;
            // Indented, as a code block that no error's text can close.
            format!("{}{provider}", provider.table())
                .lines()
                .try_for_each(|line| writeln!(out, "    {line}"))?;
        }
        if let Some(guesses) = &self.guesses {
            writeln!(
                out,
                "\n## The sandbox's guesses\n\n| Topic | Guess | Verdict | Seen |\n|---|---|---|---|"
            )?;
            for (Guess { topic, claim, .. }, finding) in guesses {
                let seen =
                    finding.detail().replace(char::is_control, " ").replace('|', "\\|").replace('<', "&lt;");
                writeln!(out, "| {topic} | {claim} | {} | {seen} |", finding.verdict())?;
            }
        }
        Ok(())
    }
}

/// Takes out of a server's words whatever would say whose account it is, or give access to it.
pub struct Redactor {
    known: Vec<String>,
}

impl Redactor {
    /// `account` is the answer of `GET /v2/account`.
    pub fn new<'a>(clients: impl Iterator<Item = &'a Api>, account: &'a Value) -> Self {
        let fields = account.as_object().into_iter().flatten().filter_map(|(_, value)| value.as_str());
        let known = clients.map(Api::key).chain(fields).filter(|text| !text.is_empty());
        Self { known: known.map(str::to_owned).collect() }
    }

    pub fn redact(&self, text: &str) -> String {
        // Keys, the ids of accounts, e-mail addresses, IP addresses, and home folders, which bear a user's name.
        const SHAPES: &str = r"\b(rpa|user|org|team)_[0-9A-Za-z]{6,}|[\w.+-]+@[\w-]+\.[\w.]+|\b\d{1,3}(\.\d{1,3}){3}\b|/(home|Users)/[^/]+";
        static PRIVATE: LazyLock<Regex> = LazyLock::new(|| Regex::new(SHAPES).expect("the pattern is valid"));
        let text = self.known.iter().fold(text.to_owned(), |text, known| text.replace(known, "[redacted]"));
        PRIVATE.replace_all(&text, "[redacted]").into_owned()
    }
}
