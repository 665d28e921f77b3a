//! The locals and catalogs that a rewrite adds to a module.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use hcl_edit::expr::Expression;
use hcl_edit::parser::parse_expr;
use tfsmith_model::Grouping;

use crate::analysis::scope::Scope;
use crate::project::module::members;
use crate::syntax::layout;

/// What a module has, and what earlier blocks have added to it.
#[derive(Default)]
pub struct ModuleLocals {
    names: HashSet<String>,
    /// The name of each added value. Only its own file may reuse it, since a file can be shared by a link.
    added: HashMap<(PathBuf, String), String>,
    /// Catalogs that an override file reads. It can't declare them, since it only changes what exists.
    owed: Vec<Catalog>,
}

/// What one block asks for. Only those that its final text uses are declared.
#[derive(Default)]
pub struct NewLocals<'w> {
    /// `None` where the block's text is thrown away.
    home: Option<(&'w RefCell<ModuleLocals>, &'w Path)>,
    locals: RefCell<Vec<Local>>,
    catalogs: RefCell<Vec<Catalog>>,
}

struct Local {
    name: String,
    comment: String,
    value: String,
    /// Whatever else needs the same value may refer to it.
    is_reusable: bool,
}

#[derive(Clone, PartialEq)]
struct Catalog {
    grouping: Grouping,
    /// The `provider` argument of the block that needs it.
    provider: Option<String>,
}

impl ModuleLocals {
    pub fn of(scope: &Scope) -> Self {
        let in_json = scope.module.json.iter().flat_map(|file| members(&file.content["locals"]));
        let names = scope.values.locals.keys().copied().chain(in_json.map(|(name, _)| name));
        Self { names: names.map(str::to_owned).collect(), ..Self::default() }
    }
}

impl<'w> NewLocals<'w> {
    pub fn new(module: &'w RefCell<ModuleLocals>, file: &'w Path) -> Self {
        Self { home: Some((module, file)), ..Self::default() }
    }

    /// A reference to a local with this value, named `name` if that is free.
    pub fn add(&self, name: &str, comment: String, value: &str) -> String {
        let value = without_parentheses(value);
        let module = self.home.map(|(module, file)| (module.borrow(), file));
        let locals = self.locals.borrow();
        let earlier =
            module.as_ref().and_then(|(module, file)| module.added.get(&(file.into(), value.clone())));
        let own = || locals.iter().find(|it| it.is_reusable && it.value == value).map(|it| &it.name);
        let known = earlier.or_else(own).map(|name| format!("local.{name}"));
        drop(locals);
        known.unwrap_or_else(|| self.push(Local { name: name.to_owned(), comment, value, is_reusable: true }))
    }

    /// Like `add`, for a value that nothing else may come to depend on, however alike the two are today.
    pub fn add_unshared(&self, name: &str, comment: String, value: &str) -> String {
        self.push(Local {
            name: name.to_owned(),
            comment,
            value: without_parentheses(value),
            is_reusable: false,
        })
    }

    fn push(&self, local: Local) -> String {
        let module = self.home.map(|(module, _)| module.borrow());
        let mut locals = self.locals.borrow_mut();
        let name = &local.name;
        let is_taken = |name: &String| {
            locals.iter().any(|local| local.name == *name)
                || module.as_ref().is_some_and(|module| module.names.contains(name))
        };
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let name =
            std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default();
        let reference = format!("local.{name}");
        locals.push(Local { name, ..local });
        reference
    }

    /// A reference to a local that maps each key of a catalog to its group.
    pub fn catalog(&self, grouping: &Grouping, provider: Option<&str>) -> String {
        let catalog = Catalog { grouping: *grouping, provider: provider.map(str::to_owned) };
        let reference = format!("local.{}", catalog.name());
        self.catalogs.borrow_mut().push(catalog);
        reference
    }

    /// The values so far, one to a line.
    pub fn values(&self) -> String {
        self.locals.borrow().iter().map(|local| format!("{}\n", local.value)).collect()
    }

    /// The blocks to put after `text`, each after a blank line.
    pub fn declare(self, text: &str, is_override: bool) -> String {
        let Some((module, file)) = self.home else { return String::new() };
        let mut module = module.borrow_mut();
        let mut uses = text.to_owned();
        let mut entries = Vec::new();
        // A local refers only to those that were asked for before it.
        for Local { name, comment, value, is_reusable } in self.locals.into_inner().into_iter().rev() {
            if mentions(&uses, &name) {
                uses.extend(["\n", &value]);
                entries.insert(0, format!("  # {comment}\n  {name} = {value}\n"));
                module.names.insert(name.clone());
                if is_reusable {
                    module.added.insert((file.to_owned(), value), name);
                }
            }
        }
        let mut blocks =
            Vec::from_iter((!entries.is_empty()).then(|| format!("locals {{\n{}}}", entries.join("\n"))));
        module.owed.extend(self.catalogs.into_inner().into_iter().filter(|it| mentions(&uses, &it.name())));
        if !is_override {
            for catalog in std::mem::take(&mut module.owed) {
                if module.names.insert(catalog.name()) {
                    blocks.extend(catalog.blocks());
                }
            }
        }
        blocks.into_iter().fold(String::new(), |mut all, block| {
            write!(all, "\n\n{}", layout::after_edit("", block)).ok();
            all
        })
    }
}

impl Catalog {
    fn name(&self) -> String {
        let suffix = self.provider.as_ref().map(|provider| format!("_{}", provider.replace('.', "_")));
        format!("{}_{}{}", self.grouping.list, self.grouping.group, suffix.unwrap_or_default())
    }

    fn blocks(&self) -> [String; 2] {
        let (Grouping { source, list, key, group }, name) = (self.grouping, self.name());
        let body =
            self.provider.as_ref().map(|provider| format!("\n  provider = {provider}\n")).unwrap_or_default();
        let map = format!(
            "for entry in data.{source}.{name}.{list} : entry.{key} => entry.{group} if entry.{group} != null"
        );
        [
            format!("data \"{source}\" \"{name}\" {{{body}}}"),
            format!("locals {{\n  # The {group} of each {key} in the catalog.\n  {name} = {{ {map} }}\n}}"),
        ]
    }
}

fn mentions(text: &str, name: &str) -> bool {
    let reference = format!("local.{name}");
    let goes_on = |rest: &str| rest.starts_with(|next: char| next.is_alphanumeric() || "_-".contains(next));
    text.match_indices(&reference).any(|(at, _)| !goes_on(&text[at + reference.len()..]))
}

/// Only what spans lines needs parentheses around the whole of a value.
fn without_parentheses(value: &str) -> String {
    let is_wrapped = !value.contains('\n') && matches!(parse_expr(value), Ok(Expression::Parenthesis(_)));
    if is_wrapped { &value[1..value.len() - 1] } else { value }.to_owned()
}
