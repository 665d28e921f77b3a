//! Catalogs that conversions need, read at most once.

use std::cell::RefCell;
use std::collections::HashMap;

use tfsmith_model::{Grouping, Provider, Value};

use super::settings;
use crate::project::tree::Project;

/// Reads a data source that has no arguments, given the provider's settings and the type's name.
/// Settings that are left out come from the environment.
pub type ReadDataSource<'a> = dyn Fn(Value, &str) -> Result<Value, String> + 'a;

pub struct Catalogs<'a> {
    provider: &'a Provider,
    project: &'a Project,
    reader: Option<&'a ReadDataSource<'a>>,
    known: RefCell<HashMap<&'static str, Result<Option<Value>, String>>>,
}

impl<'a> Catalogs<'a> {
    pub fn new(provider: &'a Provider, project: &'a Project, reader: Option<&'a ReadDataSource<'a>>) -> Self {
        Self { provider, project, reader, known: RefCell::default() }
    }

    /// The catalog's list, or `None` to leave the look-up to Terraform.
    pub fn read(&self, catalog: &Grouping) -> Result<Option<Value>, String> {
        let Some(reader) = self.reader else { return Ok(None) };
        let read = || {
            let answer = settings::of_project(self.provider, self.project)
                .and_then(|settings| settings.map(|settings| reader(settings, catalog.source)).transpose());
            answer.map_err(|problem| {
                format!("Converting this needs `{}`, which can't be read: {problem}\nWith --offline, Terraform looks it up at each plan instead.", catalog.source)
            })
        };
        let mut known = self.known.borrow_mut();
        let answer = known.entry(catalog.source).or_insert_with(read);
        answer.as_ref().map(|answer| Some(answer.as_ref()?[catalog.list].clone())).map_err(String::clone)
    }
}
