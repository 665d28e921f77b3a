//! Moves a long or repeated expression out of a block, into a named local.
//!
//! Terraform evaluates a local even when the block has no instance, and knows no `each` or `count` there.
//! So for a repeated block, what depends on the instance or could fail gets an entry for each instance:
//! `{ for key, value in var.pods : key => ... }`, read as `local.NAME[each.key]`.

use std::cell::RefCell;

use hcl_edit::expr::Expression;
use hcl_edit::parser::parse_expr;
use hcl_edit::structure::{Attribute, Block};
use hcl_edit::visit::{self, Visit};
use tfsmith_model::history::{Code, Term};

use super::locals::NewLocals;
use crate::syntax::nodes::{is_plain_reference, label, reference, span, step_name, unused_name};
use crate::syntax::patch::Patch;

pub struct Namer<'n> {
    locals: &'n NewLocals<'n>,
    block_name: &'n str,
    /// The `count` or `for_each`, and its text, which becomes a reference once that is needed twice.
    instances: Option<(&'n Attribute, RefCell<String>)>,
    /// The texts of expressions that may fail while the block has no instance.
    pub fragile: Vec<String>,
}

impl<'n> Namer<'n> {
    pub fn new(locals: &'n NewLocals<'n>, block: &'n Block, patch: &Patch) -> Self {
        let repetition = ["for_each", "count"].iter().find_map(|name| block.body.get_attribute(name));
        let instances = repetition.map(|it| (it, patch.text(span(&it.value)).into()));
        Self { locals, block_name: label(block, 1), instances, fragile: Vec::new() }
    }

    /// A term that refers to `term`, or `term` itself where that is no longer.
    pub fn name(&self, name: &str, comment: String, term: Term) -> Term {
        let text = term.to_string();
        if is_plain_reference(&text) || matches!(term, Term::Scalar(_)) {
            return term;
        }
        let name = format!("{}_{name}", self.block_name);
        self.reference(&name, comment, &text)
            .map_or(term.clone(), |text| Term::Code(Code { text, facts: term.facts() }))
    }

    /// The `count` or `for_each`, with what it is now to read.
    pub fn into_instances(self) -> Option<(&'n Attribute, String)> {
        self.instances.map(|(attribute, text)| (attribute, text.into_inner()))
    }

    fn reference(&self, name: &str, comment: String, text: &str) -> Option<String> {
        let Some((attribute, instances)) = &self.instances else {
            return Some(self.locals.add(name, comment, text));
        };
        let [key, value, index] = ["key", "value", "index"].map(|word| {
            unused_name(
                word,
                &text.replace("each.key", "").replace("each.value", "").replace("count.index", ""),
            )
        });
        let body = with_loop_variables(text, &[("key", &key), ("value", &value), ("index", &index)])?;
        if body == text && !self.fragile.iter().any(|fragile| text.contains(fragile)) {
            return Some(self.locals.add(name, comment, text));
        }
        let mut all = instances.borrow_mut();
        if !is_plain_reference(&all) && all.parse::<u32>().is_err() {
            let comment = format!("The `{}` of `{}`.", attribute.key.as_str(), self.block_name);
            *all = self.locals.add_unshared(
                &format!("{}_{}", self.block_name, attribute.key.as_str()),
                comment,
                &all,
            );
        }
        Some(match attribute.key.as_str() {
            "count" => {
                self.locals.add(name, comment, &format!("[for {index} in range({all}) : {body}]"))
                    + "[count.index]"
            }
            _ => {
                self.locals.add(
                    name,
                    comment,
                    &format!("{{ for {key}, {value} in {all} : {key} => {body} }}"),
                ) + "[each.key]"
            }
        })
    }
}

/// `text` with these names in place of `each.key`, `each.value` and `count.index`. `None` if it uses `each`
/// or `count` in another way.
fn with_loop_variables(text: &str, names: &[(&str, &str)]) -> Option<String> {
    struct Replacer<'r> {
        patch: Patch<'r>,
        names: &'r [(&'r str, &'r str)],
        is_complete: bool,
    }

    impl Visit for Replacer<'_> {
        fn visit_expr(&mut self, expression: &Expression) {
            let Some(("each" | "count", steps)) = reference(expression) else {
                return visit::visit_expr(self, expression);
            };
            let name = self
                .names
                .iter()
                .find(|(member, _)| steps.first().and_then(|it| step_name(it)) == Some(member));
            match name {
                Some((_, name)) => {
                    self.patch.replace(span(expression).start..span(&steps[0]).end, (*name).to_owned())
                }
                None => self.is_complete = false,
            }
            steps.iter().for_each(|step| self.visit_traversal_operator(step));
        }
    }

    let mut replacer = Replacer { patch: Patch::new(text), names, is_complete: true };
    replacer.visit_expr(&parse_expr(text).ok()?);
    replacer.is_complete.then(|| replacer.patch.text(0..text.len()))
}
