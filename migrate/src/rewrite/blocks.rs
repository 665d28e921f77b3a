//! Rewrites a file one top-level block at a time.

use std::cell::RefCell;
use std::ops::Range;

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use tfsmith_model::{Release, Schema};

use super::locals::{ModuleLocals, NewLocals};
use super::paths::Purpose;
use super::references;
use super::walker::Walker;
use crate::analysis::evidence::Evidence;
use crate::analysis::flow::Flow;
use crate::analysis::scope::Scope;
use crate::notice::Level;
use crate::syntax::layout;
use crate::syntax::nodes::{address, argument, label, span};
use crate::syntax::source::Source;

/// The new text of each of a module's own files. Afterwards its outputs are known to its callers.
pub fn rewrite_module<'a>(scope: &Scope<'a>) -> Vec<(&'a Source, String)> {
    scope.outputs.get_or_init(|| references::outputs(scope));
    let locals = RefCell::new(ModuleLocals::of(scope));
    let mut files: Vec<_> = scope.module.files.iter().collect();
    // The first file to need a catalog declares it. An override file can't, and a linked file must, so that
    // it works in each module that shares it.
    files.sort_by_key(|file| (!file.is_override(), !file.is_link));
    let rewrite = |source: &'a Source| {
        let blocks = source.body.blocks().filter_map(|block| rewrite_block(scope, source, block, &locals));
        (source, source.with(&blocks.collect::<Vec<_>>()))
    };
    files.into_iter().map(rewrite).collect()
}

/// Each `run` of a test file refers to the module that it runs.
pub fn rewrite_test<'a>(scope: &Scope<'a>, scopes: &[Scope<'a>], source: &'a Source) -> String {
    let blocks = source.body.blocks().filter_map(|block| {
        let other = scope.context.project.run_module(scope.module, block);
        let is_remote = other.is_none() && block.has_ident("run") && block.body.has_blocks("module");
        let scope = other.map_or(scope, |index| &scopes[index]);
        rewrite_block(scope, source, block, &RefCell::default()).filter(|_| !is_remote)
    });
    source.with(&blocks.collect::<Vec<_>>())
}

fn rewrite_block<'a>(
    scope: &Scope<'a>,
    source: &'a Source,
    block: &'a Block,
    locals: &RefCell<ModuleLocals>,
) -> Option<(Range<usize>, String)> {
    let locals = NewLocals::new(locals, &source.path);
    let mut walker = Walker { locals, block: Some(block), ..Walker::new(scope, source) };
    match block.ident.as_str() {
        // These name addresses in state, which keep their old type until our own `moved` block applies.
        "moved" | "removed" => {}
        "terraform" => walker.terraform_block(block),
        _ => walker.block(block),
    }
    let Walker { patch, notices, locals, .. } = walker;
    notices.into_iter().for_each(|notice| scope.context.report(notice));
    let range = span(block);
    let text = patch.text(range.clone());
    let added = locals.declare(&text, source.is_override()) + &moved(scope, block).unwrap_or_default();
    if patch.is_empty() && added.is_empty() {
        return None;
    }
    let end = patch.line_end(range.end);
    let text = layout::after_edit(&source.text[range.clone()], text);
    Some((range.start..end, text + &source.text[range.end..end] + &added))
}

fn moved(scope: &Scope, block: &Block) -> Option<String> {
    let (_, former, name) = address(block);
    let subject = scope.subjects.get(&address(block)).filter(|subject| std::ptr::eq(subject.block, block))?;
    let today = subject.type_name;
    subject.moves().then(|| format!("\n\nmoved {{\n  from = {former}.{name}\n  to   = {today}.{name}\n}}"))
}

impl<'a> Walker<'_, 'a> {
    fn block(&mut self, block: &'a Block) {
        let outer = self.bound.len();
        let kind = block.ident.as_str();
        if let Some(collection) = argument(block, "for_each") {
            let iterator =
                argument(block, "iterator").and_then(Expression::as_variable).map(|name| name.as_str());
            let name = if kind == "dynamic" { iterator.unwrap_or(label(block, 0)) } else { "each" };
            let flow = self.walk(collection);
            let value = self.element(&flow, collection);
            self.bound.push((name, Flow::record([("value".to_owned(), value)])));
        }
        let is_declaration = matches!(kind, "resource" | "data");
        let subject = self.scope.subjects.get(&address(block)).filter(|_| is_declaration);
        self.bound.extend(subject.map(|subject| ("self", Flow::instance(subject))));

        for attribute in block.body.attributes() {
            let value = &attribute.value;
            match (kind, attribute.key.as_str()) {
                ("lifecycle", "replace_triggered_by") => {
                    let triggers = value.as_array().into_iter().flatten();
                    triggers.for_each(|trigger| drop(self.walk_alone(trigger, Purpose::Address)));
                }
                ("locals", _) => drop(self.walk_alone(value, Purpose::Value)),
                (_, "for_each") | ("lifecycle", "ignore_changes") => {}
                (_, "depends_on" | "expect_failures") | ("import", "to") => drop(self.walk(value)),
                ("output", "value") if !self.scope.module.is_root => {
                    drop(self.walk_alone(value, Purpose::Value))
                }
                ("override_resource" | "override_data", "target") => self.mock_target(block, value),
                // A conversion may put it beside an operator.
                _ if subject.is_some() => {
                    let flow = self.walk(value);
                    self.lose(&flow, value);
                }
                _ => self.consume(value),
            }
        }
        block.body.blocks().for_each(|inner| self.block(inner));

        match (kind, subject) {
            (_, Some(subject)) => {
                let since = Evidence::of_block(self.scope.values, self.source, block, subject.schema)
                    .since(self.scope.context, subject.since);
                self.declaration(block, subject.schema, since, subject.type_name);
            }
            ("resource" | "data", None) if self.scope.serves(block) => {
                self.removed_type(block, kind == "data")
            }
            ("provider", _) if self.scope.names.contains(label(block, 0)) => self.provider_block(block),
            ("mock_resource" | "mock_data", _) if self.scope.serves(block) => {
                self.mock_type(block, kind == "mock_data")
            }
            _ => {}
        }
        self.bound.truncate(outer);
    }

    fn declaration(&mut self, block: &'a Block, schema: &Schema, since: Release, type_name: &str) {
        self.rename_type(block, type_name);
        if type_name != schema.name {
            let is_data = block.has_ident("data");
            let why = match is_data || self.scope.context.can_move {
                true => "another block has that address. Rename one of them",
                false => {
                    "the Terraform or OpenTofu in use, or the one that `required_version` asks for, is not known to move state between types"
                }
            };
            let message = format!("`{type_name}` can't become `{}` yet, since {why}.", schema.name);
            self.tell(if is_data { Level::Error } else { Level::Note }, block, message);
        }
        for attribute in block.body.attributes() {
            self.nested(&attribute.value, schema, since, "", &attribute.key);
        }
        let configured = self.arguments(block, schema, since);
        for lifecycle in block.body.get_blocks("lifecycle") {
            self.ignored_changes(lifecycle, schema, since, &configured);
        }
    }
}
