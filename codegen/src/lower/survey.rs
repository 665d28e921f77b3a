//! Shows an operation as lowering would see it, before any override names it.

use serde_json::json;
use tfsmith_document::Source;
use tfsmith_model::leak;

use super::{Context, Usage};
use crate::inputs::{Inputs, Parsed};
use crate::openapi::{Document, Shape};
use crate::overrides::{Node, Overrides};

/// Its mistakes are reported to no one, since lowering the finished overrides finds them again.
pub struct Survey {
    context: Context,
    source: &'static Source,
}

impl Survey {
    pub fn new(inputs: &Inputs) -> Option<Self> {
        let report = leak(Default::default());
        let context = Context::new(inputs, Overrides::read(inputs, report)?, report);
        Some(Self { context, source: leak(Source::new("", "")) })
    }

    pub fn document(&self) -> &Document {
        &self.context.document
    }

    pub fn usage(&self, name: &str, as_list: bool, envelope: Option<&'static str>) -> Option<Usage> {
        let node = Node::root(Parsed { source: self.source, json: leak(json!(name)) }, self.context.report);
        self.context.usage(&node, as_list, envelope)
    }

    pub fn item_shape(&self, list: &Usage) -> Option<std::rc::Rc<Shape>> {
        self.context.item_shape(list)
    }
}
