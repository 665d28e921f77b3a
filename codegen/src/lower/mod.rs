//! Lowers the document and the overrides to one checked model. Every decision is made here.

mod attribute;
mod behaviour;
mod binding;
mod conditions;
mod data_source;
mod graphql;
pub mod history;
mod keys;
mod operations;
mod paging;
mod provider;
mod resource;
mod rules;
mod schema;
mod survey;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use tfsmith_document::{Problem, Problems};
use tfsmith_model::{Operation, Provider, Schema, leak, leak_str};

pub use self::attribute::RESERVED_NAMES;
pub use self::operations::HookOperation;
pub(crate) use self::operations::Usage;
pub(crate) use self::survey::Survey;
use crate::inputs::Inputs;
use crate::openapi::Document;
pub use crate::overrides::Kind;
use crate::overrides::Overrides;
use crate::report::Report;

/// Everything that the emitters print.
pub struct Model {
    pub provider: &'static Provider,
    /// Every operation that a type or a hook uses, sorted by name.
    pub operations: Vec<&'static Operation>,
    /// Each hook, and the types that name it.
    pub hooks: BTreeMap<&'static str, Vec<&'static str>>,
    pub hook_operations: BTreeMap<&'static str, HookOperation>,
    /// The docs menu group of each type that has one.
    pub categories: BTreeMap<(Kind, &'static str), &'static str>,
    pub examples: BTreeMap<String, String>,
    /// What the provider does without.
    pub notices: Vec<String>,
}

/// As much of a model as the inputs allow, and every mistake found on the way.
pub struct Lowered {
    pub model: Option<Model>,
    pub problems: Vec<Problem>,
}

impl Lowered {
    pub fn checked(self) -> Result<Model, Problems> {
        self.model.filter(|_| self.problems.is_empty()).ok_or(Problems(self.problems))
    }
}

/// What all types share while they are lowered.
struct Context {
    document: Document,
    overrides: Overrides,
    report: &'static Report,
    operations: RefCell<operations::Registry>,
    hooks: RefCell<BTreeMap<&'static str, Vec<&'static str>>>,
    /// The catalogs that attributes name.
    catalogs: RefCell<BTreeSet<&'static str>>,
    attribute_count: Cell<usize>,
}

impl Context {
    fn new(inputs: &Inputs, overrides: Overrides, report: &'static Report) -> Self {
        let (operations, hooks, catalogs, attribute_count) = Default::default();
        let document = Document::new(inputs.document, report);
        Self { document, overrides, report, operations, hooks, catalogs, attribute_count }
    }
}

pub fn lower(inputs: &Inputs) -> Lowered {
    let report = leak(Report::default());
    inputs.problems.iter().cloned().for_each(|problem| report.add(problem));
    let model = Overrides::read(inputs, report).map(|overrides| {
        let context = Context::new(inputs, overrides, report);
        let (provider, categories) = provider::lower(&context);
        let (operations, hook_operations) = context.operations.take().finish();
        let (hooks, examples) = (context.hooks.take(), inputs.examples.clone());
        Model { provider, operations, hooks, hook_operations, categories, examples, notices: Vec::new() }
    });
    let (problems, notices) = report.take();
    Lowered { model: model.map(|model| Model { notices, ..model }), problems }
}

impl Model {
    /// Every type, without aliases.
    pub fn schemas(&self) -> impl Iterator<Item = (Kind, &'static Schema)> {
        let Provider { resources, data_sources, actions, .. } = *self.provider;
        let resources = resources.iter().map(|resource| (Kind::Resource, &resource.schema));
        let data_sources = data_sources.iter().map(|source| (Kind::DataSource, &source.schema));
        resources.chain(data_sources).chain(actions.iter().map(|action| (Kind::Action, &action.schema)))
    }

    pub fn summary(&self) -> String {
        let Provider { source, version, resources, data_sources, actions, .. } = self.provider;
        let [resources, data_sources, actions] = [resources.len(), data_sources.len(), actions.len()];
        format!("{source} {version}: {resources} resources, {data_sources} data sources, {actions} actions")
    }
}

/// Text as one paragraph on one line, with nothing in it that could steer a terminal.
pub fn prose(text: &str) -> &'static str {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    leak_str(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// Whether Terraform, Rust and every file system all take `name` as it is.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
}
