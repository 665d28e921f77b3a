//! Lowers drafts before they are written, so that what is written generates.

use std::collections::{BTreeMap, BTreeSet};

use super::proposals::{Proposal, Reasons};
use crate::Source;
use crate::inputs::{Inputs, PROVIDER_FILE, Parsed};
use crate::lower::lower;

/// The inputs as they would be with these drafts.
pub fn with(inputs: &Inputs, proposals: &[Proposal]) -> Inputs {
    let mut inputs = inputs.clone();
    for proposal in proposals {
        match Parsed::new(Source::new(proposal.path(), proposal.draft.to_string())) {
            Ok(file) => drop(inputs.overrides.insert(proposal.path(), file)),
            Err(problem) => inputs.problems.push(problem),
        }
    }
    inputs
}

/// The drafts that generate. They are tried beside provider.yaml alone, so that mistakes in other overrides don't
/// count against them.
pub fn sift(inputs: &Inputs, proposals: Vec<Proposal>, reasons: &mut Reasons) -> Vec<Proposal> {
    let mut inputs = inputs.clone();
    inputs.overrides.retain(|path, _| path == PROVIDER_FILE);
    let known = lower(&inputs).problems.into_iter().map(|it| (it.key, it.message)).collect();
    Trial { inputs, known }.sift(proposals, reasons)
}

struct Trial {
    inputs: Inputs,
    /// The problems that there are without any draft.
    known: BTreeSet<(String, String)>,
}

impl Trial {
    fn sift(&self, mut proposals: Vec<Proposal>, reasons: &mut Reasons) -> Vec<Proposal> {
        if proposals.is_empty() {
            return proposals;
        }
        let inputs = with(&self.inputs, &proposals);
        let mut problems = lower(&inputs).problems;
        problems.retain(|it| !self.known.contains(&(it.key.clone(), it.message.clone())));
        let by_file: BTreeMap<_, _> = problems.iter().rev().map(|it| (&it.file, it)).collect();
        let (count, sole) = (proposals.len(), problems.first().filter(|_| proposals.len() == 1));
        proposals.retain(|proposal| {
            let Some(problem) = by_file.get(&proposal.path()).copied().or(sole) else { return true };
            let reason = format!("the draft of `{}` would not generate: {}", proposal.name, problem.message);
            reasons.extend(proposal.draft.operations.iter().map(|name| (name.clone(), reason.clone())));
            false
        });
        if by_file.keys().all(|file| *file != PROVIDER_FILE && inputs.overrides.contains_key(*file)) {
            return proposals;
        }
        // A fault in the document doesn't say which draft led to it, so halve until one is left.
        let second = proposals.split_off(if proposals.len() == count { count / 2 } else { proposals.len() });
        [proposals, second].into_iter().flat_map(|half| self.sift(half, reasons)).collect()
    }
}
