//! Lets `-replace=ADDRESS` past the checks that only a replacement can satisfy.
//!
//! A provider never learns a resource's address, so it can't tell which object is meant. It counts instead: if a
//! plan replaces more objects of a type than the command names, one that got past its check was not meant.

use std::collections::HashSet;

use async_trait::async_trait;
use parking_lot::Mutex;

use crate::Diagnostic;
use crate::engine::{Behaviour, Plan};
use crate::mapping::keys;
use crate::session::{Command, Store};

/// For each type.
const REPLACEMENTS: Store<Mutex<Replacements>> = Store::named("replacements");

#[derive(Default)]
struct Replacements {
    /// The keys of all the objects that the plan replaces.
    all: HashSet<String>,
    /// The first check that was waived.
    waived: Option<Diagnostic>,
}

pub struct AskedReplacement;

/// The error as a warning, if the command may have asked for this object's replacement.
pub fn waive(plan: &Plan, error: Diagnostic) -> Diagnostic {
    let replacements = REPLACEMENTS.get_for(plan.session, plan.resource.schema.name);
    let mut replacements = replacements.lock();
    replacements.all.insert(keys::key(plan.resource, plan.prior));
    if replacements.all.len() > asked(plan) {
        return error;
    }
    replacements.waived.get_or_insert_with(|| error.clone());
    Diagnostic { is_error: false, ..error }
}

fn asked(plan: &Plan) -> usize {
    let schema = &plan.resource.schema;
    let names = schema.history.aliases.iter().map(|(alias, _)| *alias).chain([schema.name]);
    names.map(|name| Command::current().replacements_of(name)).sum()
}

#[async_trait]
impl Behaviour for AskedReplacement {
    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let Some(predecessor) = plan.predecessor.clone() else { return Vec::new() };
        let replacements = REPLACEMENTS.get_for(plan.session, plan.resource.schema.name);
        let mut replacements = replacements.lock();
        replacements.all.insert(predecessor);
        let waived = replacements.waived.clone().filter(|_| replacements.all.len() > asked(plan));
        Vec::from_iter(waived.map(|error| Diagnostic { attribute: None, ..error }))
    }
}
