//! A saved plan, and what it would do to each resource.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use crate::project::must;
use crate::{Action, Project, Run};

/// A successful plan. It derefs to its [`Run`], for the warnings.
pub struct Plan<'a> {
    project: &'a Project,
    run: Run,
    file: String,
    json: OnceCell<Value>,
}

impl<'a> Plan<'a> {
    #[track_caller]
    pub(crate) fn new(project: &'a Project, args: &[&str]) -> Self {
        static SAVED: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{}.tfplan", SAVED.fetch_add(1, Ordering::Relaxed));
        let file = project.scratch().join(name).display().to_string();
        let run = project.run(&[&["plan", "-json", "-detailed-exitcode", "-out", &file], args].concat());
        assert!(matches!(run.code, Some(0 | 2)), "{run}");
        Self { project, run, file, json: OnceCell::new() }
    }

    /// Whether neither a resource nor an output would change.
    pub fn is_empty(&self) -> bool {
        self.run.succeeded()
    }

    /// Panics with the difference, as Terraform prints it, unless the plan is empty.
    #[track_caller]
    pub fn assert_empty(&self) {
        assert!(self.is_empty(), "expected an empty plan:\n{}", self.render());
    }

    /// Panics with the difference, as Terraform prints it, unless this is what happens to `address`.
    #[track_caller]
    pub fn assert_action(&self, address: &str, expected: Action) -> &Self {
        assert_eq!(self.action(address), expected, "for {address} in:\n{}", self.render());
        self
    }

    /// Panics if the plan doesn't know `address`, so that a misspelling can't pass as [`Action::NoOp`].
    #[track_caller]
    pub fn action(&self, address: &str) -> Action {
        if let Some(action) = self.actions().remove(address) {
            return action;
        }
        if self.project.state().get(address).is_none() {
            self.change(address);
        }
        Action::NoOp
    }

    /// Every address that something happens to.
    pub fn actions(&self) -> BTreeMap<String, Action> {
        must(Action::planned(&self.run), self.file.as_ref())
    }

    /// One resource's `before`, `after`, `after_unknown` and `replace_paths`.
    #[track_caller]
    pub fn change(&self, address: &str) -> &Value {
        let mut changes = self.json()["resource_changes"].as_array().into_iter().flatten();
        match changes.find(|change| change["address"] == address) {
            Some(change) => &change["change"],
            None => panic!("the plan has no {address}:\n{}", self.render()),
        }
    }

    /// The output of `terraform show -json`, which costs one more command the first time.
    pub fn json(&self) -> &Value {
        self.json.get_or_init(|| self.project.run(&["show", "-json", &self.file]).success().json())
    }

    /// The plan as a person sees it.
    pub fn render(&self) -> String {
        self.project.run(&["show", "-no-color", &self.file]).success().stdout
    }

    /// Applies exactly this plan.
    #[track_caller]
    pub fn apply(&self) -> Run {
        self.try_apply().success()
    }

    pub fn try_apply(&self) -> Run {
        self.project.run(&["apply", "-json", &self.file])
    }
}

impl Deref for Plan<'_> {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}
