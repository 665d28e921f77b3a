//! What the names in one module stand for.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use tfsmith_model::{Grouping, Provider, Release, Schema};

use crate::catalog::Catalogs;
use crate::era::{Evidence, TODAY};
use crate::flow::Flow;
use crate::project::{Module, Project};
use crate::references::Walker;
use crate::source::{Source, argument, label, reference};
use crate::{Level, Notice, pins};

/// How far locals are followed through other locals.
const DEEPEST_LOCAL: usize = 48;

/// What all modules share.
pub struct Context<'a> {
    pub provider: &'a Provider,
    pub project: &'a Project,
    pub can_move: bool,
    pub catalogs: Catalogs<'a>,
    pub releases: Vec<Release>,
    pub owns_name: bool,
    pub notices: RefCell<BTreeSet<Notice>>,
}

impl Context<'_> {
    /// The first release from this one on that changed something.
    pub fn era_from(&self, release: Release) -> Release {
        self.releases.iter().copied().find(|changed| *changed >= release).unwrap_or(TODAY)
    }

    /// The type with this name or former name.
    pub fn schema(&self, is_data: bool, name: &str) -> Option<&'static Schema> {
        let resources = self.provider.resources.iter().filter(|_| !is_data).map(|&resource| &resource.schema);
        let sources = self.provider.data_sources.iter().filter(|_| is_data).map(|&source| &source.schema);
        let has_name = |schema: &&Schema| {
            schema.name == name || schema.history.names.iter().any(|(former, _)| *former == name)
        };
        resources.chain(sources).find(has_name)
    }

    pub fn report(&self, notice: Notice) {
        self.notices.borrow_mut().insert(notice);
    }
}

/// Whether it is a data source, its type as written, and its name.
pub type Address<'a> = (bool, &'a str, &'a str);

/// A resource or data source of our provider.
pub struct Subject<'a> {
    pub schema: &'static Schema,
    pub evidence: Evidence,
    pub since: Release,
    /// The type name that it will have.
    pub type_name: &'a str,
    pub module: usize,
    pub source: &'a Source,
    pub block: &'a Block,
}

pub struct Scope<'a> {
    pub context: &'a Context<'a>,
    pub index: usize,
    pub module: &'a Module,
    pub since: Release,
    /// The local names of our provider.
    pub names: HashSet<&'a str>,
    pub subjects: HashMap<Address<'a>, Rc<Subject<'a>>>,
    pub variables: HashMap<&'a str, &'a Block>,
    pub locals: HashMap<&'a str, (&'a Source, &'a Expression)>,
    /// The outputs of each local module that it calls.
    pub calls: HashMap<&'a str, Flow<'a>>,
    /// The catalogs that the rewrite has declared in it, each with the provider that reads it.
    pub catalogs: RefCell<Vec<(Grouping, Option<String>)>>,
    has_old_block: bool,
    flows: RefCell<HashMap<&'a str, Flow<'a>>>,
    outputs: RefCell<Option<Flow<'a>>>,
    depth: Cell<usize>,
}

impl<'a> Scope<'a> {
    /// `earlier` holds the scopes of the modules before this one.
    pub fn new(context: &'a Context<'a>, index: usize, since: Release, earlier: &[Scope<'a>]) -> Self {
        let module = &context.project.modules[index];
        let requirements = pins::requirements(module);
        let ours = requirements.iter().filter(|requirement| requirement.is_for(context.provider));
        let locals = module.blocks("locals").flat_map(|(source, block)| {
            block.body.attributes().map(move |local| (local.key.as_str(), (source, &local.value)))
        });
        let calls = module.blocks("module").filter_map(|(_, call)| {
            let outputs = earlier.get(*module.calls.get(label(call, 0))?)?.outputs();
            Some((label(call, 0), outputs.repeated_by(call)))
        });
        let mut scope = Self {
            context,
            index,
            module,
            since,
            names: ours
                .map(|ours| ours.name)
                .chain(context.owns_name.then_some(context.provider.schema.name))
                .collect(),
            subjects: HashMap::new(),
            variables: module.blocks("variable").map(|(_, block)| (label(block, 0), block)).collect(),
            locals: locals.collect(),
            calls: calls.collect(),
            catalogs: RefCell::default(),
            has_old_block: false,
            flows: RefCell::default(),
            outputs: RefCell::default(),
            depth: Cell::new(0),
        };
        scope.subjects = scope.find_subjects();
        scope.has_old_block = scope.subjects.values().any(|subject| subject.since != TODAY);
        scope
    }

    fn find_subjects(&self) -> HashMap<Address<'a>, Rc<Subject<'a>>> {
        let checks = self.module.blocks("check");
        let checked = checks
            .flat_map(|(source, check)| check.body.get_blocks("data").map(move |block| (source, block)));
        let mut blocks: Vec<_> =
            self.module.blocks("resource").chain(self.module.blocks("data")).chain(checked).collect();
        blocks.sort_by_key(|(source, _)| source.is_override());
        let mut taken: HashSet<_> = blocks.iter().map(|(_, block)| address(block)).collect();
        let mut seen = HashSet::new();
        let mut subjects = HashMap::new();
        for (source, block) in blocks {
            let (is_data, written, name) = address(block);
            let is_first = seen.insert(address(block));
            let Some(schema) =
                self.context.schema(is_data, written).filter(|_| is_first && self.serves(block))
            else {
                continue;
            };
            let evidence = Evidence::of_block(self, source, block, schema);
            let can_rename = (is_data || self.context.can_move) && taken.insert((is_data, schema.name, name));
            let type_name = if can_rename { schema.name } else { written };
            let since = evidence.era(self.context, self.since);
            subjects.insert(
                address(block),
                Rc::new(Subject { schema, evidence, since, type_name, module: self.index, source, block }),
            );
        }
        subjects
    }

    /// Whether our provider serves this resource or data source. Another may use the same type names.
    pub fn serves(&self, block: &Block) -> bool {
        let named = argument(block, "provider").and_then(|provider| Some(reference(provider)?.0));
        named.or_else(|| label(block, 0).split('_').next()).is_some_and(|name| self.names.contains(name))
    }

    /// Whether something in the module was written for an earlier release.
    pub fn is_dated(&self) -> bool {
        self.since != TODAY || self.has_old_block
    }

    pub fn local(&self, name: &str) -> Flow<'a> {
        let Some((&name, &(source, value))) = self.locals.get_key_value(name) else { return Flow::Plain };
        if let Some(known) = self.flows.borrow().get(name) {
            return known.clone();
        }
        if self.depth.get() == DEEPEST_LOCAL {
            let message = format!(
                "`local.{name}` ends a chain of over {DEEPEST_LOCAL} locals, which is not followed. If it holds \
                 migrated objects, check the attribute names where the chain is read."
            );
            self.context.report(source.notice(Level::Action, value, message));
            return Flow::Plain;
        }
        // A local that refers to itself finds this entry.
        self.flows.borrow_mut().insert(name, Flow::Plain);
        self.depth.set(self.depth.get() + 1);
        let flow = Walker::new(self, source).walk(value);
        self.depth.set(self.depth.get() - 1);
        self.flows.borrow_mut().insert(name, flow.clone());
        flow
    }

    pub fn outputs(&self) -> Flow<'a> {
        let outputs = self.module.blocks("output").filter_map(|(source, output)| {
            Some((label(output, 0).to_owned(), Walker::new(self, source).walk(argument(output, "value")?)))
        });
        let known = self.outputs.borrow().clone();
        let flow = known.unwrap_or_else(|| Flow::record(outputs));
        self.outputs.replace(Some(flow.clone()));
        flow
    }
}

pub fn address(block: &Block) -> Address<'_> {
    (block.has_ident("data"), label(block, 0), label(block, 1))
}
