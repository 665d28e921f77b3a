//! What a run found, as a table, as JSON and as JUnit XML.

use std::collections::BTreeMap;
use std::{fmt, io};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    pub terraform: String,
    /// How the name of each object starts.
    pub prefix: String,
    pub interrupted: bool,
    pub types: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    /// A step that doesn't apply to the type, or that a failure kept from running, is left out.
    pub steps: BTreeMap<Step, Outcome>,
    pub seconds: f64,
    pub left: Option<Leftovers>,
    /// Some of its checks were not made, so it counts as failed.
    pub interrupted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Apply,
    Plan,
    Change,
    Import,
    Destroy,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase", tag = "result", content = "detail")]
pub enum Outcome {
    /// With what was done, where there was a choice.
    Passed(Option<String>),
    Skipped(String),
    Failed(String),
}

/// Objects that could not be destroyed.
#[derive(Serialize)]
pub struct Leftovers {
    pub objects: Vec<String>,
    /// Tries again, from the state that was kept.
    pub command: String,
}

impl Step {
    const ALL: [Self; 5] = [Self::Apply, Self::Plan, Self::Change, Self::Import, Self::Destroy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Apply => "apply",
            Self::Plan => "plan",
            Self::Change => "change",
            Self::Import => "import",
            Self::Destroy => "destroy",
        }
    }
}

impl Row {
    pub(crate) fn new(name: String) -> Self {
        Self { name, steps: BTreeMap::new(), seconds: 0.0, left: None, interrupted: false }
    }

    pub(crate) fn record(&mut self, step: Step, outcome: anyhow::Result<Outcome>) {
        self.steps.insert(step, outcome.unwrap_or_else(|error| Outcome::Failed(format!("{error:#}"))));
    }

    pub fn has_failed(&self) -> bool {
        let has_failed_step = self.steps.values().any(|outcome| matches!(outcome, Outcome::Failed(_)));
        has_failed_step || self.left.is_some() || self.interrupted
    }

    /// Why none of its steps ran, if none did.
    fn skipped(&self) -> Option<&str> {
        match self.steps.get(&Step::Apply) {
            Some(Outcome::Skipped(why)) => Some(why),
            _ => None,
        }
    }

    /// Each failure in full, and what is left.
    fn faults(&self) -> String {
        let mut text = String::new();
        for (step, outcome) in &self.steps {
            if let Outcome::Failed(why) = outcome {
                text += &format!("\n{} failed at {}:\n{}", self.name, step.name(), indented(why));
            }
        }
        if self.interrupted {
            text += &format!("\n{} was interrupted before all its checks were made.\n", self.name);
        }
        if let Some(Leftovers { objects, command }) = &self.left {
            let objects = indented(&objects.join("\n"));
            text +=
                &format!("\n{} LEFT THESE on the server:\n{objects}To try again:\n  {command}\n", self.name);
        }
        text
    }
}

impl Report {
    /// A run that tested nothing has not passed.
    pub fn passed(&self) -> bool {
        let [passed, failed, _] = self.counts();
        passed > 0 && failed == 0 && !self.interrupted
    }

    pub fn table(&self) -> String {
        let table = Table::fitting(self.types.iter().map(|row| row.name.clone()));
        self.types.iter().fold(table.heading(), |lines, row| lines + &table.line(row))
    }

    /// How many types passed, failed and were skipped.
    fn counts(&self) -> [usize; 3] {
        let failed = self.types.iter().filter(|row| row.has_failed()).count();
        let skipped = self.types.iter().filter_map(Row::skipped).count();
        [self.types.len() - failed - skipped, failed, skipped]
    }

    pub fn write_junit(&self, out: impl io::Write) -> io::Result<()> {
        let [_, failed, skipped] = self.counts();
        let counts = [("tests", self.types.len()), ("failures", failed), ("skipped", skipped)];
        let counts = counts.map(|(name, count)| (name, count.to_string()));
        let mut xml = Writer::new_with_indent(out, ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("testsuite")
            .with_attribute(("name", "tfsmith test"))
            .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
            .write_inner_content(|xml| self.types.iter().try_for_each(|row| write_test_case(xml, row)))?;
        Ok(())
    }
}

fn write_test_case(xml: &mut Writer<impl io::Write>, row: &Row) -> io::Result<()> {
    let time = format!("{:.3}", row.seconds);
    let attributes = [("classname", "tfsmith"), ("name", &row.name), ("time", &time)];
    let case = xml.create_element("testcase").with_attributes(attributes);
    let (element, text) = match row.skipped() {
        Some(why) => ("skipped", why.to_owned()),
        None if row.has_failed() => ("failure", row.faults()),
        None => return case.write_empty().map(drop),
    };
    // XML has no way to write most control characters, and a server's error may hold any.
    let text = text.trim().replace(|it: char| it.is_control() && it != '\n', " ");
    let message = text.lines().next().unwrap_or_default().trim_end_matches(':');
    case.write_inner_content(|xml| {
        let reason = xml.create_element(element).with_attribute(("message", message));
        reason.write_text_content(BytesText::new(&text)).map(drop)
    })?;
    Ok(())
}

/// What follows the table.
impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.types.iter().try_for_each(|row| formatter.write_str(&row.faults()))?;
        let [passed, failed, skipped] = self.counts();
        let ending = if self.interrupted { ", and then the run was interrupted" } else { "" };
        writeln!(formatter, "\n{passed} passed, {failed} failed, {skipped} skipped{ending}.")
    }
}

/// Knows its width beforehand, so that it can be printed a line at a time.
pub(crate) struct Table {
    name_width: usize,
}

impl Table {
    pub fn fitting(names: impl Iterator<Item = String>) -> Self {
        Self { name_width: names.map(|name| name.len()).fold("type".len(), usize::max) }
    }

    pub fn heading(&self) -> String {
        self.layout("type", Step::ALL.map(Step::name), "")
    }

    pub fn line(&self, row: &Row) -> String {
        let cells = Step::ALL.map(|step| match row.steps.get(&step) {
            Some(Outcome::Passed(_)) => "ok",
            Some(Outcome::Skipped(_)) => "skipped",
            Some(Outcome::Failed(_)) => "FAILED",
            None => "-",
        });
        let notes = row.steps.values().filter_map(|outcome| match outcome {
            Outcome::Passed(Some(note)) | Outcome::Skipped(note) => Some(note.as_str()),
            _ => None,
        });
        self.layout(&row.name, cells, &notes.collect::<Vec<_>>().join("; "))
    }

    fn layout(&self, name: &str, cells: [&str; 5], notes: &str) -> String {
        let (cells, width) = (cells.map(|cell| format!("{cell:9}")).concat(), self.name_width);
        format!("{name:width$}  {cells}{notes}").trim_end().to_owned() + "\n"
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
