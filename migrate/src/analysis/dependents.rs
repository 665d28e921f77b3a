//! What an update of a resource sets off elsewhere, even if it changes no value.

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;

use super::subject::Subject;
use crate::project::tree::Project;
use crate::syntax::nodes::{argument, label, names_in_references, values_within};

/// The harm, completing "The update …".
pub fn harm_of_update(project: &Project, subject: &Subject) -> Option<String> {
    let module = &project.modules[subject.module];
    let address = [label(subject.block, 0), label(subject.block, 1)];
    let references = |value: &Expression| {
        names_in_references(value).into_iter().filter(|names| names.iter().take(2).eq(&address))
    };
    let is_triggered = |block: &&Block| {
        let triggers =
            block.body.get_blocks("lifecycle").filter_map(|it| argument(it, "replace_triggered_by"));
        triggers.flat_map(references).any(|names| names.get(2).is_none_or(|name| name != "id"))
    };
    let reads_it = |block: &&Block| values_within(block).into_iter().flat_map(references).next().is_some();
    let blocks = |kind| module.blocks(kind).map(|(_, block)| block);
    if let Some(block) = blocks("resource").find(is_triggered) {
        return Some(format!("replaces `{}.{}`", label(block, 0), label(block, 1)));
    }
    if let Some(block) = blocks("data").find(reads_it) {
        return Some(format!("defers `data.{}.{}`", label(block, 0), label(block, 1)));
    }
    has_waiting_data_source(project).then(|| "may defer a data source under a `depends_on`".to_owned())
}

/// `depends_on` also waits for all that its entries depend on, in any module, so each one counts.
fn has_waiting_data_source(project: &Project) -> bool {
    let waits = |block: &Block| block.body.has_attribute("depends_on");
    // For each module so far. One that is out of sight may have data sources.
    let mut reads: Vec<bool> = Vec::new();
    for module in &project.modules {
        let is_reader = |call: &&Block| module.calls.get(label(call, 0)).is_none_or(|child| reads[*child]);
        let calls = module.blocks("module").map(|(_, call)| call).filter(is_reader);
        let readers: Vec<_> = module.blocks("data").map(|(_, block)| block).chain(calls).collect();
        if readers.iter().copied().any(waits) {
            return true;
        }
        reads.push(!readers.is_empty());
    }
    false
}
