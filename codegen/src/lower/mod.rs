//! Lowers the document and the overrides to one checked model. Every decision is made here.
//!
//! Each group of modules uses only the groups above it.

// What the document says.
mod conditions;
mod fields;
mod graphql;
mod guesses;
mod level;
mod needs;
mod updates;
mod views;
mod wording;

// The operations, which all types share.
mod context;
mod coverage;
mod operations;
mod paging;
mod registry;

// One type on its way into the model, and what each key does to it.
mod behaviour;
mod binding;
mod history;
mod job_shape;
mod keys;
mod lowering;
mod roles;
mod rules;

// Attributes.
mod attribute;
mod exceptions;
mod inference;
mod siblings;

// Whole types, and the provider.
mod action;
mod api;
mod data_source;
mod model;
mod parents;
mod provider;
mod repeats;
mod resource;
mod schema;
mod settings;
mod survey;

use tfsmith_document::{Problem, Problems};
use tfsmith_model::leak;

use self::context::Context;
pub use self::coverage::Coverage;
pub use self::model::Model;
pub(crate) use self::operations::Usage;
pub use self::registry::HookOperation;
pub(crate) use self::survey::Survey;
use crate::inputs::Inputs;
pub use crate::names::{RESERVED_NAMES, is_name, prose};
pub use crate::overrides::Kind;
use crate::report::Report;

/// As much of a model as the inputs allow, and every mistake found on the way.
pub struct Lowered {
    pub model: Option<Model>,
    pub problems: Vec<Problem>,
}

impl Lowered {
    pub fn checked(self) -> Result<Model, Problems> {
        match self.model {
            Some(model) if self.problems.is_empty() => Ok(model),
            _ => Err(Problems(self.problems)),
        }
    }
}

pub fn lower(inputs: &Inputs) -> Lowered {
    let report = leak(Report::default());
    inputs.problems.iter().cloned().for_each(|problem| report.add(problem));
    let model = Context::new(inputs, report).map(|context| {
        let (provider, categories) = provider::lower(&context);
        let coverage = coverage::lower(&context);
        let registry = context.operations.take();
        let mut named_operations = registry.named();
        named_operations.extend(coverage.left_out.keys());
        let (operations, hook_operations) = registry.finish();
        Model {
            provider,
            operations,
            named_operations,
            hooks: context.hooks.take(),
            hook_operations,
            coverage,
            categories,
            examples: inputs.examples.clone(),
            guides: inputs.guides.clone(),
            notices: Vec::new(),
        }
    });
    let (problems, notices) = report.take();
    Lowered { model: model.map(|model| Model { notices, ..model }), problems }
}
