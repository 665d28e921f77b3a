//! An API object on its way to becoming state.

use std::sync::Arc;

use tfsmith_model::{Attribute, DataSource, Resource, Value};

use super::private::Private;
use crate::Diagnostic;
use crate::session::Session;

pub struct Reading<'a> {
    pub session: &'a Session,
    pub resource: &'static Resource,
    pub occasion: Occasion,
    /// As the API gave it.
    pub object: Value,
    /// The stored state, or during an apply the planned one.
    pub prior: &'a Value,
    pub private: &'a mut Private,
    /// The attributes. Null until `observe`.
    pub state: Value,
    /// Attributes that the object doesn't speak for, and that keep their prior values.
    pub kept: Vec<&'static Attribute>,
    pub found: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Occasion {
    Refresh,
    Apply,
    /// `terraform query`.
    List,
}

impl<'a> Reading<'a> {
    pub fn new(
        session: &'a Session,
        resource: &'static Resource,
        occasion: Occasion,
        object: Value,
        prior: &'a Value,
        private: &'a mut Private,
    ) -> Self {
        Self {
            session,
            resource,
            occasion,
            object,
            prior,
            private,
            state: Value::Null,
            kept: Vec::new(),
            found: Vec::new(),
        }
    }

    pub fn keep_prior(&mut self, name: &str) {
        self.state.set(name, self.prior[name].clone());
    }
}

/// A [`Reading`] for a data source.
pub struct DataReading<'a> {
    pub session: &'a Arc<Session>,
    pub source: &'static DataSource,
    pub arguments: &'a Value,
    pub object: Value,
    /// The attributes. Null until `observe_data`.
    pub state: Value,
    pub found: &'a mut Vec<Diagnostic>,
}
