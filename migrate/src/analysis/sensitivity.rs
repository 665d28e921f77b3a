//! Whether Terraform may have marked a value as sensitive. What is out of sight, such as an attribute of
//! another provider's resource, may be.

use std::collections::HashSet;

use hcl_edit::expr::{Expression, FuncCall};
use hcl_edit::structure::Block;
use hcl_edit::visit::{self, Visit};
use tfsmith_model::history::{Access, Fate, fate};

use super::context::Context;
use super::lift::own_arguments;
use super::subject::Subject;
use crate::syntax::nodes::{Address, address, argument, label, names_in_references};

/// An argument that may be sensitive, and that doesn't keep its name and form.
pub fn moved_argument<'a>(context: &'a Context<'a>, subject: &Subject<'a>) -> Option<&'a str> {
    let moves = |name: &str| match fate(subject.schema, "", name, subject.since, Access::Set) {
        Fate::Unchanged => false,
        Fate::Renamed(only) => only.attribute.name != name,
        Fate::Reshaped(_) | Fate::Lost(_) => true,
    };
    let blocks = context.project.modules[subject.module].blocks("resource").map(|(_, block)| block);
    let mut search = Search { context, pending: Vec::new(), visited: HashSet::new() };
    let arguments = blocks.filter(|block| address(block) == address(subject.block)).flat_map(own_arguments);
    let place = Place { module: subject.module, for_each: for_each(subject.block) };
    arguments
        .filter(|it| moves(&it.key))
        .find(|it| search.finds_mark(place, &it.value))
        .map(|it| it.key.as_str())
}

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    module: usize,
    /// What `each.value` is an element of.
    for_each: Option<&'a Expression>,
}

/// Follows references back to where their values come from.
struct Search<'a> {
    context: &'a Context<'a>,
    pending: Vec<(Place<'a>, &'a Expression)>,
    visited: HashSet<*const Expression>,
}

impl<'a> Search<'a> {
    fn finds_mark(&mut self, place: Place<'a>, value: &'a Expression) -> bool {
        self.pending.push((place, value));
        while let Some((place, value)) = self.pending.pop() {
            if self.visited.insert(value)
                && (calls_sensitive(value)
                    || names_in_references(value).iter().any(|it| self.is_marked(place, it)))
            {
                return true;
            }
        }
        false
    }

    /// Whether a reference is marked at its source. What it only passes on is put in `pending`.
    fn is_marked(&mut self, place: Place<'a>, names: &[String]) -> bool {
        let Context { project, values, .. } = self.context;
        let module = &project.modules[place.module];
        let is_on = |setting: Option<&Expression>| setting.is_some_and(|it| it.as_bool() != Some(false));
        match names.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["var", name, ..] => {
                for (module, call) in project.calls_of(place.module) {
                    let place = Place { module, for_each: for_each(call) };
                    self.pending.extend(argument(call, name).map(|value| (place, value)));
                }
                let is_in_json = module.blocks("variable").all(|(_, block)| label(block, 0) != name);
                is_in_json || is_on(module.variable_setting(name, "sensitive"))
            }
            ["local", name, ..] => {
                let local = values[place.module].locals.get(name);
                self.pending.extend(local.map(|(_, value)| (place, *value)));
                local.is_none()
            }
            ["each", "value", ..] => {
                self.pending.extend(place.for_each.map(|all| (place, all)));
                false
            }
            ["module", name, ..] => {
                let Some(&module) = module.calls.get(name) else { return true };
                let outputs = || project.modules[module].blocks("output").map(|(_, output)| output);
                let is_named = |output: &&Block| names[2..].iter().any(|name| name == label(output, 0));
                let is_whole = !outputs().any(|output| is_named(&output));
                outputs().filter(|output| is_whole || is_named(output)).any(|output| {
                    let place = Place { module, for_each: None };
                    self.pending.extend(argument(output, "value").map(|value| (place, value)));
                    is_on(argument(output, "sensitive"))
                })
            }
            ["data", kind, name, ref rest @ ..] => self.is_marked_in(place, (true, kind, name), rest),
            [kind, name, ref rest @ ..] => self.is_marked_in(place, (false, kind, name), rest),
            _ => false,
        }
    }

    /// For a reference into a resource or a data source. `steps` are the names after its address.
    fn is_marked_in(&mut self, place: Place<'a>, address: Address, steps: &[&str]) -> bool {
        let Some(block) = self.block(place, address).filter(|_| steps.last() != Some(&"id")) else {
            return false;
        };
        let Some(schema) = self.context.schema(address.0, address.1) else { return true };
        let is_read = |name: &str| steps.is_empty() || steps.contains(&name);
        let place = Place { for_each: for_each(block), ..place };
        self.pending.extend(own_arguments(block).filter(|it| is_read(&it.key)).map(|it| (place, &it.value)));
        schema.attributes.iter().any(|attribute| attribute.sensitive && is_read(attribute.name))
    }

    fn block(&self, place: Place, wanted: Address) -> Option<&'a Block> {
        let module = &self.context.project.modules[place.module];
        let blocks = module.blocks("resource").chain(module.blocks("data"));
        blocks.map(|(_, block)| block).find(|block| address(block) == wanted)
    }
}

fn for_each(block: &Block) -> Option<&Expression> {
    argument(block, "for_each")
}

fn calls_sensitive(expression: &Expression) -> bool {
    struct Finder(bool);

    impl Visit for Finder {
        fn visit_func_call(&mut self, call: &FuncCall) {
            self.0 |= call.name.name.as_str() == "sensitive";
            visit::visit_func_call(self, call);
        }
    }

    let mut finder = Finder(false);
    finder.visit_expr(expression);
    finder.0
}
