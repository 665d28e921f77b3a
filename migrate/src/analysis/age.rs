//! Tells which release each module was written for.
//!
//! Some attributes kept their name and changed their type, so converting twice, or converting what was
//! written for today, would break them. A block's own arguments decide if they can; then its module's
//! version pin and other blocks; then the rest of the project, its lock file and its state.
//!
//! An age is named by the first release whose changes are still needed.

use hcl_edit::visit::Visit;
use tfsmith_model::Release;

use super::context::Context;
use super::evidence::{Evidence, FormerNames};
use super::subject;
use crate::project::constraint::{Allowed, TODAY, after};
use crate::project::state::{self, State};

#[derive(Clone, Copy)]
pub struct Age {
    /// That of the module's blocks that give nothing away.
    pub since: Release,
    /// That of its references to blocks that it shares with other projects, which may have migrated those
    /// already. `None` if nothing tells.
    pub of_references: Option<Release>,
}

/// What one module shows by itself.
struct Signs {
    evidence: Evidence,
    allowed: Allowed,
    /// It names our provider in an HCL file, where a pin can be written.
    can_pin: bool,
}

pub fn of_modules<'a>(context: &'a Context<'a>, states: &[&State]) -> Vec<Age> {
    let modules: Vec<_> = (0..context.project.modules.len()).map(|index| Signs::of(context, index)).collect();
    let locks = context.project.roots().filter_map(|root| state::locked(context.provider, root)).map(after);
    let stored = states.iter().flat_map(|state| &state.inherited).map(|it| it.older_than.unwrap_or(TODAY));
    let pins = modules.iter().map(|signs| signs.allowed.below);
    let shown = pins.chain(modules.iter().filter_map(|signs| signs.evidence.older_than));
    let shown = shown.filter(|release| context.first_change_from(*release) != TODAY);
    let project = locks.chain(stored).chain(shown).min().map(|release| context.first_change_from(release));
    modules.iter().map(|signs| signs.age(context, project)).collect()
}

impl Signs {
    /// A linked file that is up to date says nothing, since another module may have brought that about.
    fn of<'a>(context: &'a Context<'a>, index: usize) -> Self {
        let module = &context.project.modules[index];
        let mut names = FormerNames { schemas: Vec::new(), evidence: Evidence::default() };
        let mut evidence = Evidence::default();
        for subject in subject::find(context, index, TODAY).values() {
            let needs = subject.evidence.needs.filter(|_| !subject.source.is_link);
            evidence = evidence.and(Evidence { needs, ..subject.evidence });
            if !names.schemas.iter().any(|schema| std::ptr::eq(*schema, subject.schema)) {
                names.schemas.push(subject.schema);
            }
        }
        if evidence.older_than.or(evidence.needs).is_none() && !names.schemas.is_empty() {
            module.files.iter().for_each(|file| names.visit_body(&file.body));
        }
        let mut pins = module.requirements_for(context.provider);
        pins.retain(|pin| pin.file.is_some());
        let own = pins.iter().filter(|pin| pin.file.is_some_and(|file| !file.is_link));
        let allowed = Allowed {
            from: Allowed::by(own.filter_map(|pin| pin.version)).from,
            below: Allowed::by(pins.iter().filter_map(|pin| pin.version)).below,
        };
        Self { evidence: evidence.and(names.evidence), allowed, can_pin: !pins.is_empty() }
    }

    /// `project` is the age that the project as a whole shows, if it shows any.
    fn age(&self, context: &Context, project: Option<Release>) -> Age {
        let certain = |since| Age { since, of_references: Some(since) };
        let pinned_before = context.first_change_from(self.allowed.below);
        let least = after(self.allowed.from);
        match self.evidence.older_than {
            _ if pinned_before != TODAY => certain(pinned_before),
            // An old block in a module that has already been migrated says nothing about the others.
            Some(old) if old < least && self.evidence.needs >= Some(old) => {
                certain(context.first_change_from(least))
            }
            Some(old) => certain(old),
            None => {
                let is_shown_new = self.evidence.since(context, least) == TODAY;
                let since = project.map(|project| self.evidence.since(context, project.max(least)));
                let of_references = since.or(is_shown_new.then_some(TODAY));
                // A pin is what keeps a second run from taking the module's blocks for old again.
                Age { since: of_references.filter(|_| self.can_pin).unwrap_or(TODAY), of_references }
            }
        }
    }
}
