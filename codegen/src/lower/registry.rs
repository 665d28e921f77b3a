//! The operations that the provider uses, each once.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToSnakeCase;
use tfsmith_model::{Operation, leak, leak_str};

use crate::names::is_name;

#[derive(Default)]
pub struct Registry {
    /// By name, and whether it is walked as a list.
    operations: BTreeMap<(&'static str, bool), &'static Operation>,
    constants: BTreeSet<String>,
    for_hooks: BTreeMap<&'static str, HookOperation>,
}

/// The names that a hook may use for an operation's fields, each with its pointer.
pub struct HookOperation {
    pub operation: &'static Operation,
    pub inputs: BTreeMap<String, String>,
    /// For a list, the fields of one item.
    pub outputs: BTreeMap<String, String>,
}

impl Registry {
    pub fn finish(self) -> (Vec<&'static Operation>, BTreeMap<&'static str, HookOperation>) {
        (self.operations.into_values().collect(), self.for_hooks)
    }

    pub fn has_paging(&self) -> bool {
        self.operations.values().any(|operation| operation.paging.is_some())
    }

    pub fn has(&self, name: &str) -> bool {
        self.operations.keys().any(|(used, _)| *used == name)
    }

    pub fn offer_to_hooks(&mut self, offered: HookOperation) {
        self.for_hooks.insert(offered.operation.constant, offered);
    }

    pub fn intern(&mut self, mut operation: Operation) -> &'static Operation {
        self.operations.entry((operation.name, operation.items.is_some())).or_insert_with(|| {
            let mut constant =
                operation.name.to_snake_case().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
            if !is_name(&constant) {
                constant.insert_str(0, "operation_");
            }
            while !self.constants.insert(constant.clone()) {
                constant.push('_');
            }
            operation.constant = leak_str(constant);
            leak(operation)
        })
    }
}
