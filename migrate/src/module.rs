//! Rewrites a file one top-level block at a time.

use std::ops::Range;

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use tfsmith_model::{Release, Schema};

use crate::era::Evidence;
use crate::flow::Flow;
use crate::references::Walker;
use crate::scope::{Scope, address};
use crate::source::{Source, argument, label, span};
use crate::{Level, catalog, layout, pins};

pub fn rewrite_file<'a>(scope: &Scope<'a>, source: &'a Source) -> String {
    let blocks = source.body.blocks().filter_map(|block| rewrite_block(scope, source, block));
    source.with(&blocks.collect::<Vec<_>>())
}

/// Each `run` of a test file refers to the module that it runs.
pub fn rewrite_test<'a>(scope: &Scope<'a>, scopes: &[Scope<'a>], source: &'a Source) -> String {
    let blocks = source.body.blocks().filter_map(|block| {
        let other = scope.context.project.run_module(scope.module, block);
        let is_remote = other.is_none() && block.has_ident("run") && block.body.has_blocks("module");
        rewrite_block(other.map_or(scope, |index| &scopes[index]), source, block).filter(|_| !is_remote)
    });
    source.with(&blocks.collect::<Vec<_>>())
}

fn rewrite_block<'a>(
    scope: &Scope<'a>,
    source: &'a Source,
    block: &'a Block,
) -> Option<(Range<usize>, String)> {
    let mut walker = Walker::new(scope, source);
    let declared = scope.catalogs.borrow().len();
    match block.ident.as_str() {
        // These name addresses in state, which keep their old type until our own `moved` block applies.
        "moved" | "removed" => {}
        "terraform" => pins::update(scope, block, &mut walker.patch),
        _ => walker.block(block),
    }
    walker.notices.drain(..).for_each(|notice| scope.context.report(notice));
    if walker.patch.is_empty() {
        return None;
    }
    let range = span(block);
    let text = layout::keep_tidy(&source.text[range.clone()], walker.patch.text(range.clone()));
    let end = walker.patch.line_end(range.end);
    let added = moved(scope, block).unwrap_or_default() + &catalog::declarations(scope, declared);
    Some((range.start..end, text + &source.text[range.end..end] + &added))
}

fn moved(scope: &Scope, block: &Block) -> Option<String> {
    let (_, former, name) = address(block);
    let subject = scope.subjects.get(&address(block)).filter(|subject| std::ptr::eq(subject.block, block))?;
    let today = subject.type_name;
    (block.has_ident("resource") && today != former)
        .then(|| format!("\n\nmoved {{\n  from = {former}.{name}\n  to   = {today}.{name}\n}}"))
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
        self.bound.extend(subject.map(|subject| ("self", Flow::Object(subject.clone(), String::new()))));

        for attribute in block.body.attributes() {
            let value = &attribute.value;
            match (kind, attribute.key.as_str()) {
                ("lifecycle", "replace_triggered_by") => self.replace_triggers(value),
                ("locals", _) => drop(self.walk(value)),
                (_, "for_each") | ("lifecycle", "ignore_changes") => {}
                (_, "depends_on" | "expect_failures") | ("import", "to") => drop(self.walk(value)),
                ("output", "value") => {
                    let flow = self.walk(value);
                    if self.scope.module.is_root {
                        self.lose(&flow, value, Level::Note);
                    }
                }
                ("override_resource" | "override_data", "target") => self.mock_target(block, value),
                _ => self.consume(value),
            }
        }
        block.body.blocks().for_each(|inner| self.block(inner));

        match (kind, subject) {
            (_, Some(subject)) => {
                let since = Evidence::of_block(self.scope, self.source, block, subject.schema)
                    .era(self.scope.context, subject.since);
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
                false => "the Terraform or OpenTofu in use is not known to move state between types",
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

    fn rename_type(&mut self, block: &Block, today: &str) {
        let Some(written) = block.labels.first() else { return };
        self.patch.replace(span(written), self.patch.text(span(written)).replace(written.as_str(), today));
    }

    fn removed_type(&mut self, block: &Block, is_data: bool) {
        let mut removed = self.scope.context.provider.schema.history.removed_types.iter();
        if let Some(removed) =
            removed.find(|removed| removed.is_data == is_data && removed.name == label(block, 0))
        {
            self.tell(Level::Action, block, format!("`{}` is gone. {}", removed.name, removed.advice));
        }
    }

    fn mock_type(&mut self, block: &'a Block, is_data: bool) {
        let Some(schema) = self.scope.context.schema(is_data, label(block, 0)) else {
            return self.removed_type(block, is_data);
        };
        if is_data || self.scope.context.can_move {
            self.rename_type(block, schema.name);
        }
        self.mock_values(argument(block, "defaults"), schema, self.scope.since);
    }

    /// The target may lie in a child module, as in `module.app.TYPE.NAME`.
    fn mock_target(&mut self, block: &'a Block, target: &'a Expression) {
        let written = self.patch.text(span(target));
        let mut steps: Vec<_> = written.split('.').collect();
        let is_data = block.has_ident("override_data");
        let Some(position) = steps.len().checked_sub(2) else { return };
        let own = self.scope.subjects.get(&(is_data, steps[position], steps[position + 1]));
        let is_inner = steps[0] == "module" && self.scope.context.owns_name;
        let Some(schema) =
            self.scope.context.schema(is_data, steps[position]).filter(|_| own.is_some() || is_inner)
        else {
            return;
        };
        if is_data || self.scope.context.can_move {
            steps[position] = own.map_or(schema.name, |own| own.type_name);
        }
        self.patch.replace(span(target), steps.join("."));
        self.mock_values(argument(block, "values"), schema, own.map_or(self.scope.since, |own| own.since));
    }

    fn mock_values(&mut self, values: Option<&'a Expression>, schema: &Schema, since: Release) {
        if let Some(object) = values.and_then(Expression::as_object) {
            self.members(object, schema, since, "");
        }
    }
}
