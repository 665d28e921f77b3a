//! Which of the document's operations the provider does without, and whether the overrides say why.

use std::collections::BTreeMap;

use super::context::Context;

#[derive(Default)]
pub struct Coverage {
    /// How many of the document's operations are used.
    pub used: usize,
    /// By operation, the reason that `left_out` gives.
    pub left_out: BTreeMap<&'static str, &'static str>,
    /// The operations that are neither used nor left out.
    pub undecided: Vec<String>,
}

/// Runs once every type has been lowered.
pub fn lower(context: &Context) -> Coverage {
    let declared = &context.overrides.provider.left_out;
    let (operations, routes) = (context.operations.borrow(), &context.document.routes);
    for (&name, reason) in declared {
        if !routes.contains_key(name) {
            reason.place.unknown("operation", name, &Vec::from_iter(routes.keys()));
        } else if operations.has(name) {
            reason.place.error(format!("`{name}` is both used and left out"), "remove it from `left_out`");
        }
    }
    let unused: Vec<_> = routes.keys().filter(|name| !operations.has(name)).collect();
    let used = routes.len() - unused.len();
    let undecided: Vec<_> =
        unused.into_iter().filter(|name| !declared.contains_key(name.as_str())).cloned().collect();
    for name in undecided.iter().filter(|_| !declared.is_empty()) {
        context.report.notice(format!("the operation `{name}` is neither used nor in `left_out`"));
    }
    Coverage { used, left_out: declared.iter().map(|(&name, reason)| (name, reason.0)).collect(), undecided }
}
