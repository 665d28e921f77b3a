//! A finished command: its exit code, its output and its diagnostics.

use std::fmt;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The warning that `dev_overrides` adds to every command. It says nothing about the provider.
const OVERRIDE_NOTICE: &str = "Provider development overrides are in effect";

pub struct Run {
    pub command: String,
    /// `None` when a signal ended the command.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn capture(command: &mut Command) -> Result<Self> {
        let output = command.stdin(Stdio::null()).output();
        let output =
            output.with_context(|| format!("could not start {}", command.get_program().display()))?;
        Ok(Self::new(command, output.status, &output.stdout, &output.stderr))
    }

    pub fn new(command: &Command, status: ExitStatus, stdout: &[u8], stderr: &[u8]) -> Self {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        Self {
            command: words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "),
            code: status.code(),
            stdout: String::from_utf8_lossy(stdout).into_owned(),
            stderr: String::from_utf8_lossy(stderr).into_owned(),
        }
    }

    pub fn succeeded(&self) -> bool {
        self.code == Some(0)
    }

    pub fn check(self) -> Result<Self> {
        ensure!(self.succeeded(), "{self}");
        Ok(self)
    }

    #[track_caller]
    pub fn success(self) -> Self {
        assert!(self.succeeded(), "{self}");
        self
    }

    #[track_caller]
    pub fn failure(self) -> Self {
        assert!(!self.succeeded(), "expected a failure, but {self}");
        self
    }

    /// The first error whose summary or detail holds `text`. Panics if there is none.
    #[track_caller]
    pub fn error(&self, text: &str) -> Diagnostic {
        self.diagnostic(Severity::Error, text)
    }

    /// The first warning whose summary or detail holds `text`. Panics if there is none.
    #[track_caller]
    pub fn warning(&self, text: &str) -> Diagnostic {
        self.diagnostic(Severity::Warning, text)
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        self.with_severity(Severity::Error)
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.with_severity(Severity::Warning)
    }

    /// The diagnostics of a command that ran with `-json`.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for document in self.documents() {
            // `validate` prints one document with a list, and the other commands print one per line.
            let listed = document["diagnostics"].as_array().into_iter().flatten();
            found.extend(listed.chain(document.get("diagnostic")).map(Diagnostic::new));
        }
        found.retain(|diagnostic| diagnostic.summary != OVERRIDE_NOTICE);
        found
    }

    /// The messages of one `type`, such as `apply_complete` or `list_resource_found`, from `-json` output.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        self.documents().filter(|document| document["type"] == kind).collect()
    }

    /// Standard output as a single JSON document.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("expected JSON ({error}), but {self}"),
        }
    }

    /// Both outputs with every run of white space as one space, since Terraform wraps its lines.
    pub fn text(&self) -> String {
        self.stdout.split_whitespace().chain(self.stderr.split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn diagnostic(&self, severity: Severity, text: &str) -> Diagnostic {
        match self.with_severity(severity).into_iter().find(|diagnostic| diagnostic.mentions(text)) {
            Some(diagnostic) => diagnostic,
            None => panic!("no {severity:?} mentions {text:?}: {self}"),
        }
    }

    fn with_severity(&self, severity: Severity) -> Vec<Diagnostic> {
        self.diagnostics().into_iter().filter(|diagnostic| diagnostic.severity == severity).collect()
    }

    fn documents(&self) -> impl Iterator<Item = Value> {
        // Some commands print plain text, such as a note on an interrupt, between their JSON lines.
        let whole = serde_json::from_str(&self.stdout).ok();
        let lines = if whole.is_some() { "" } else { &self.stdout }.lines();
        whole.into_iter().chain(lines.filter_map(|line| serde_json::from_str(line).ok()))
    }
}

/// The output as a person would want it, even from a command that ran with `-json`.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code {
            Some(code) => writeln!(f, "`{}` exited with {code}:", self.command)?,
            None => writeln!(f, "`{}` was ended by a signal:", self.command)?,
        }
        for line in self.stdout.lines() {
            let event: Value = serde_json::from_str(line).unwrap_or_default();
            match event.get("diagnostic").map(Diagnostic::new) {
                Some(diagnostic) if diagnostic.summary == OVERRIDE_NOTICE => {}
                Some(diagnostic) => writeln!(f, "{diagnostic}")?,
                None => writeln!(f, "{}", event["@message"].as_str().unwrap_or(line))?,
            }
        }
        f.write_str(&self.stderr)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub summary: String,
    pub detail: String,
    /// The resource, where Terraform names one.
    pub address: Option<String>,
    /// The argument that Terraform underlines. Inside a nested attribute, the innermost that is written out.
    pub attribute: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Diagnostic {
    fn new(json: &Value) -> Self {
        let text = |key: &str| json[key].as_str().map(str::to_owned);
        Self {
            severity: if json["severity"] == "warning" { Severity::Warning } else { Severity::Error },
            summary: text("summary").unwrap_or_default(),
            detail: text("detail").unwrap_or_default(),
            address: text("address"),
            attribute: underlined_argument(&json["snippet"]).map(str::to_owned),
        }
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.summary.contains(text) || self.detail.contains(text)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.severity, self.summary)?;
        for place in [&self.address, &self.attribute].into_iter().flatten() {
            write!(f, " [{place}]")?;
        }
        self.detail.lines().try_for_each(|line| write!(f, "\n    {line}"))
    }
}

/// Terraform's JSON has no attribute path, only the source with either side of `name = value` highlighted.
fn underlined_argument(snippet: &Value) -> Option<&str> {
    let offset = usize::try_from(snippet["highlight_start_offset"].as_u64()?).ok()?;
    let (before, highlighted) = snippet["code"].as_str()?.split_at_checked(offset)?;
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    match before.trim_end().strip_suffix('=') {
        Some(before) => before.trim_end().rsplit(|c| !in_name(c)).next(),
        None => Some(highlighted.split_once('=')?.0.trim_end()).filter(|name| name.chars().all(in_name)),
    }
}
