//! Catalogs that conversions need: read now for literals, or declared so that Terraform reads them.

use std::cell::RefCell;
use std::collections::HashMap;

use tfsmith_model::{Grouping, Provider, Value};

use crate::project::Project;
use crate::scope::Scope;
use crate::settings;

/// Reads a data source that has no arguments, given the provider's settings and the type's name.
/// Settings that are left out come from the environment.
pub type ReadDataSource<'a> = dyn Fn(Value, &str) -> Result<Value, String> + 'a;

pub struct Catalogs<'a> {
    provider: &'a Provider,
    project: &'a Project,
    reader: Option<&'a ReadDataSource<'a>>,
    known: RefCell<HashMap<&'static str, Result<Value, String>>>,
}

impl<'a> Catalogs<'a> {
    pub fn new(provider: &'a Provider, project: &'a Project, reader: Option<&'a ReadDataSource<'a>>) -> Self {
        Self { provider, project, reader, known: RefCell::default() }
    }

    /// The catalog's list, which is asked for at most once.
    pub fn read(&self, catalog: &Grouping) -> Result<Option<Value>, String> {
        let Some(reader) = self.reader else { return Ok(None) };
        let read = || {
            let answer = settings::of_project(self.provider, self.project)
                .and_then(|settings| reader(settings, catalog.source));
            answer.map_err(|problem| {
                format!("Converting this needs `{}`, which can't be read: {problem}\nWith --offline, Terraform looks it up at each plan instead.", catalog.source)
            })
        };
        let mut known = self.known.borrow_mut();
        let answer = known.entry(catalog.source).or_insert_with(read);
        answer.as_ref().map(|answer| Some(answer[catalog.list].clone())).map_err(String::clone)
    }
}

/// Asks for a local value that maps each key to its group, and returns the reference to it.
pub fn declare(scope: &Scope, catalog: &Grouping, provider: Option<&str>) -> String {
    let wanted = (*catalog, provider.map(str::to_owned));
    let name = name(catalog, provider);
    if !scope.locals.contains_key(name.as_str()) && !scope.catalogs.borrow().contains(&wanted) {
        scope.catalogs.borrow_mut().push(wanted);
    }
    format!("local.{name}")
}

fn name(catalog: &Grouping, provider: Option<&str>) -> String {
    let suffix = provider.map(|provider| format!("_{}", provider.replace('.', "_"))).unwrap_or_default();
    format!("{}_{}{suffix}", catalog.list, catalog.group)
}

/// The blocks for what was asked for, from the request at this position on.
pub fn declarations(scope: &Scope, from: usize) -> String {
    let blocks = |(catalog, provider): &(Grouping, Option<String>)| {
        let Grouping { source, list, key, group } = *catalog;
        let name = name(catalog, provider.as_deref());
        let body =
            provider.as_ref().map(|provider| format!("\n  provider = {provider}\n")).unwrap_or_default();
        let map = format!(
            "for entry in data.{source}.{name}.{list} : entry.{key} => entry.{group} if entry.{group} != null"
        );
        format!("\n\ndata \"{source}\" \"{name}\" {{{body}}}\n\nlocals {{\n  {name} = {{ {map} }}\n}}")
    };
    scope.catalogs.borrow()[from..].iter().map(blocks).collect()
}
