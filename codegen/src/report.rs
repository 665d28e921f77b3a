//! Collects every mistake of a run, so that one run shows them all.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use tfsmith_document::Problem;
use tfsmith_model::closest;

type FileLineMessage = (String, Option<usize>, String);

#[derive(Default)]
pub struct Report {
    /// Keyed by place and message, since the members of a family repeat its mistakes.
    problems: RefCell<BTreeMap<FileLineMessage, Problem>>,
    notices: RefCell<BTreeSet<String>>,
    count: Cell<usize>,
}

impl Report {
    pub fn add(&self, problem: Problem) {
        let key = (problem.file.clone(), problem.line, problem.message.clone());
        self.problems.borrow_mut().entry(key).or_insert(problem);
        self.count.update(|count| count + 1);
    }

    /// How often a mistake has been reported, repeats included.
    pub fn count(&self) -> usize {
        self.count.get()
    }

    /// Something that the provider does without, but that stops nothing.
    pub fn notice(&self, notice: String) {
        self.notices.borrow_mut().insert(notice);
    }

    pub fn has_problems(&self) -> bool {
        !self.problems.borrow().is_empty()
    }

    pub fn take(&self) -> (Vec<Problem>, Vec<String>) {
        (self.problems.take().into_values().collect(), self.notices.take().into_iter().collect())
    }
}

/// Help for a name that matched nothing: the nearest candidate, or else the choice.
pub fn suggestion<S: AsRef<str>>(name: &str, candidates: &[S]) -> String {
    const SHOWN: usize = 30;
    if let Some(near) = closest(name, candidates.iter().map(S::as_ref)) {
        return format!("did you mean `{near}`?");
    }
    let names: Vec<_> = candidates.iter().take(SHOWN).map(|name| format!("`{}`", name.as_ref())).collect();
    match candidates.len() {
        0 => "nothing can be named here; remove it".to_owned(),
        1..=SHOWN => format!("choose from {}", names.join(", ")),
        count => format!("choose from {} and {} more", names.join(", "), count - SHOWN),
    }
}
