//! The state of the rewrite of one top-level block.

use hcl_edit::Span;
use hcl_edit::structure::Block;

use tfsmith_model::{Loss, Release};

use super::locals::NewLocals;
use crate::analysis::flow::{Flow, Objects};
use crate::analysis::scope::Scope;
use crate::analysis::subject::Subject;
use crate::notice::{Level, Notice};
use crate::syntax::patch::Patch;
use crate::syntax::source::Source;

pub struct Walker<'w, 'a> {
    pub scope: &'w Scope<'a>,
    pub source: &'a Source,
    pub patch: Patch<'a>,
    pub notices: Vec<Notice>,
    pub locals: NewLocals<'w>,
    /// The top-level block, unless the walk only finds out what a value holds.
    pub block: Option<&'a Block>,
    /// Names such as `each`, `self` and loop variables, the innermost last.
    pub bound: Vec<(&'a str, Flow<'a>)>,
}

impl<'w, 'a> Walker<'w, 'a> {
    pub fn new(scope: &'w Scope<'a>, source: &'a Source) -> Self {
        Self {
            scope,
            source,
            patch: Patch::new(&source.text),
            notices: Vec::new(),
            locals: NewLocals::default(),
            block: None,
            bound: Vec::new(),
        }
    }

    pub fn tell(&mut self, level: Level, at: &impl Span, message: String) {
        self.notices.push(self.source.notice(level, at, message));
    }

    pub fn binding(&self, name: &str) -> Option<Flow<'a>> {
        self.bound.iter().rfind(|(bound, _)| *bound == name).map(|(_, flow)| flow.clone())
    }

    /// The age of this module's references to a block.
    pub fn since(&self, subject: &Subject) -> Release {
        let own = self.scope.age.of_references.filter(|_| self.scope.shares(subject));
        own.map_or(subject.since, |own| own.min(subject.since))
    }

    /// Says that an object with changed attributes can't be followed from here.
    pub fn lose(&mut self, flow: &Flow, at: &impl Span) {
        let Some(objects) = flow.sample().filter(|objects| self.have_changed(objects)) else { return };
        let name = objects.first().type_name;
        let message = format!(
            "This passes on whole objects of `{name}`, whose attributes have changed. Check what reads them."
        );
        self.tell(Level::Action, at, message);
    }

    pub fn element(&mut self, flow: &Flow<'a>, at: &impl Span) -> Flow<'a> {
        flow.element().unwrap_or_else(|| {
            self.lose(flow, at);
            Flow::FOREIGN
        })
    }

    fn have_changed(&self, objects: &Objects) -> bool {
        let (schema, since) = (objects.first().schema, self.since(objects.first()));
        let origins = schema.history.origins_since(since).filter(|it| it.renames() != Some(it.attribute));
        let removals =
            schema.history.removals.iter().filter(|it| it.before >= since && it.loss == Loss::Attribute);
        let mut parents = origins.map(|origin| origin.parent).chain(removals.map(|removal| removal.parent));
        parents.any(|parent| parent.starts_with(&objects.path))
    }
}
