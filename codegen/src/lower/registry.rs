//! The operations that the provider uses, each once.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToSnakeCase;
use tfsmith_model::{Operation, Paging, leak, leak_str};

use crate::names::is_name;

#[derive(Default)]
pub struct Registry {
    /// By name. Calls that list or page one operation differently each have their own.
    operations: BTreeMap<&'static str, Vec<&'static Operation>>,
    unnamed: BTreeSet<&'static str>,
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
        (self.operations.into_values().flatten().collect(), self.for_hooks)
    }

    pub fn has_paging(&self) -> bool {
        self.operations.values().flatten().any(|operation| operation.paging != Paging::BLANK)
    }

    /// The operations that overrides name.
    pub fn named(&self) -> BTreeSet<&'static str> {
        self.operations.keys().copied().filter(|name| !self.unnamed.contains(name)).collect()
    }

    /// Any variant of the operation, for a call that no override names and that needs only its status.
    pub fn borrow_or_intern(&mut self, operation: Operation) -> &'static Operation {
        if let Some(known) = self.operations.get(operation.name).and_then(|variants| variants.first()) {
            return known;
        }
        self.unnamed.insert(operation.name);
        self.intern(operation)
    }

    pub fn has(&self, name: &str) -> bool {
        self.operations.contains_key(name)
    }

    pub fn offer_to_hooks(&mut self, offered: HookOperation) {
        self.for_hooks.insert(offered.operation.constant, offered);
    }

    pub fn intern(&mut self, mut operation: Operation) -> &'static Operation {
        let variants = self.operations.entry(operation.name).or_default();
        if let Some(known) =
            variants.iter().find(|it| Operation { constant: it.constant, ..operation } == ***it)
        {
            return known;
        }
        let mut constant =
            operation.name.to_snake_case().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        if !is_name(&constant) {
            constant.insert_str(0, "operation_");
        }
        while !self.constants.insert(constant.clone()) {
            constant.push('_');
        }
        operation.constant = leak_str(constant);
        let interned = leak(operation);
        variants.push(interned);
        interned
    }
}
