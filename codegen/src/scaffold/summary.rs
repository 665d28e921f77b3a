//! What `scaffold` tells the maintainer: the resources, the open questions, and what it left out.

use std::collections::BTreeMap;
use std::path::Path;

use tfsmith_model::Method;

use super::UNDECIDED;
use super::draft::wrap;
use super::paths;
use super::proposals::Proposal;
use crate::lower::{Kind, prose};
use crate::openapi::Route;

/// How many reasons and resources the short form names.
const REASONS_SHOWN: usize = 8;
const RESOURCES_SHOWN: usize = 100;

#[derive(Default)]
pub struct Summary {
    pub drafted: Vec<Proposal>,
    /// The drafts that wait for an answer.
    pub open: Vec<Proposal>,
    pub examples: usize,
    /// Operations by the reason why no type uses them.
    left_out: BTreeMap<String, Vec<String>>,
}

impl Summary {
    pub fn leave_out(&mut self, name: &str, route: &Route, reason: Option<&String>) {
        let reason = reason.map_or_else(|| usual_reason(route), |it| prose(it));
        let operation = format!("{} {} ({name})", route.method.as_str(), route.path);
        self.left_out.entry(reason.to_owned()).or_default().push(prose(&operation).to_owned());
    }

    pub fn print(&self, out: &Path, in_full: bool) -> String {
        let names = |kind| self.drafted.iter().filter(move |it| it.kind == kind).map(|it| it.name.as_str());
        let mut resources: Vec<_> = names(Kind::Resource).collect();
        resources.sort_unstable();
        let mut text = format!(
            "Resources: {}. Data sources: {}. Actions: {}. Examples: {}.\n",
            resources.len(),
            names(Kind::DataSource).count(),
            names(Kind::Action).count(),
            self.examples
        );
        if (1..=RESOURCES_SHOWN).contains(&resources.len()) {
            text += &wrap("  ", &resources.join(", "));
        }
        text + &self.questions(out) + &self.omissions(in_full)
    }

    fn questions(&self, out: &Path) -> String {
        let describe = |proposal: &Proposal| {
            let question = proposal.draft.question.as_ref()?;
            let file = out.join(proposal.path() + UNDECIDED);
            let answers = format!("`{}`", question.answers.join("` or `"));
            Some(format!("  {}\n{}", file.display(), wrap("    ", &format!("{} {answers}", question.text))))
        };
        let questions: String = self.open.iter().filter_map(describe).collect();
        if questions.is_empty() {
            return questions;
        }
        format!(
            "\nThe document doesn't settle these. Put the right line in the file, and drop `{UNDECIDED}` from its name:\n{questions}"
        )
    }

    fn omissions(&self, in_full: bool) -> String {
        let mut groups: Vec<_> = self.left_out.iter().collect();
        groups.sort_by_key(|(_, operations)| std::cmp::Reverse(operations.len()));
        let total: usize = self.left_out.values().map(Vec::len).sum();
        let hint = if in_full || total == 0 { "" } else { " `--verbose` lists them." };
        let mut text = format!("\nOperations left out: {total}.{hint}\n");
        for (reason, operations) in groups.into_iter().take(if in_full { usize::MAX } else { REASONS_SHOWN })
        {
            text += &format!("{:>5}  {reason}\n", operations.len());
            text.extend(operations.iter().filter(|_| in_full).map(|it| format!("         {it}\n")));
        }
        text
    }
}

fn usual_reason(route: &Route) -> &'static str {
    match route.method {
        Method::Get => "it reads no resource and no catalog; `--all` drafts a data source for it",
        Method::Delete | Method::Put | Method::Patch if paths::is_item(&paths::pattern(route)) => {
            "no operations both create and delete the object"
        }
        _ => "it is no step of a resource's life; it could be an action, with `operations: { invoke: NAME }`",
    }
}
