//! Shows an operation as lowering would see it, before any override names it.

use std::rc::Rc;

use tfsmith_document::Source;
use tfsmith_model::{leak, leak_str};

use super::context::Context;
use super::needs::Role;
use super::operations::Usage;
use crate::inputs::{Inputs, Parsed};
use crate::openapi::{Document, Shape};
use crate::overrides::{At, Call, Place};

/// Its mistakes are reported to no one, since lowering the finished overrides finds them again.
pub struct Survey {
    context: Context,
    nowhere: Place,
}

impl Survey {
    pub fn new(inputs: &Inputs) -> Option<Self> {
        let report = leak(Default::default());
        let empty = Parsed { source: leak(Source::new("", "")), json: &serde_json::Value::Null };
        Some(Self { context: Context::new(inputs, report)?, nowhere: Place::root(empty, report) })
    }

    pub fn document(&self) -> &Document {
        &self.context.document
    }

    pub fn usage(&self, name: &str, as_list: bool, envelope: Option<&'static str>) -> Option<Usage> {
        let call = Call::named(At::new(leak_str(name), self.nowhere))?;
        self.context.usage(leak(call), if as_list { Role::List } else { Role::Read }, envelope)
    }

    pub fn item_shape(&self, list: &Usage) -> Option<Rc<Shape>> {
        self.context.item_shape(list)
    }
}
