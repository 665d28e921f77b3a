//! What the names in one module stand for.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use hcl_edit::structure::Block;

use super::age::Age;
use super::context::Context;
use super::flow::Flow;
use super::subject::{self, Subject, Subjects};
use super::values::Values;
use crate::project::constraint::TODAY;
use crate::project::module::Module;
use crate::syntax::nodes::{Address, label};

pub struct Scope<'a> {
    pub context: &'a Context<'a>,
    pub index: usize,
    pub module: &'a Module,
    pub values: &'a Values<'a>,
    pub age: Age,
    /// Something in the module was written for an earlier release.
    pub is_dated: bool,
    /// The local names of our provider.
    pub names: HashSet<&'a str>,
    pub subjects: Subjects<'a>,
    /// The outputs of each local module that it calls.
    pub calls: HashMap<&'a str, Flow<'a>>,
    /// Its own outputs, once it has been walked.
    pub outputs: OnceCell<Flow<'a>>,
    /// The locals that have been followed so far.
    pub local_flows: RefCell<HashMap<&'a str, Flow<'a>>>,
    /// How many locals are being followed, each through the one before.
    pub local_depth: Cell<usize>,
}

impl<'a> Scope<'a> {
    /// `earlier` holds the scopes of the modules before this one.
    pub fn new(context: &'a Context<'a>, index: usize, age: Age, earlier: &[Scope<'a>]) -> Self {
        let module = &context.project.modules[index];
        let calls = module.blocks("module").filter_map(|(_, call)| {
            let outputs = earlier.get(*module.calls.get(label(call, 0))?)?.outputs.get()?;
            Some((label(call, 0), outputs.clone().repeated_by(call)))
        });
        let subjects = subject::find(context, index, age.since);
        Self {
            context,
            index,
            module,
            values: &context.values[index],
            age,
            is_dated: age.since != TODAY || subjects.values().any(|subject| subject.since != TODAY),
            names: context.names(module),
            subjects,
            calls: calls.collect(),
            outputs: OnceCell::new(),
            local_flows: RefCell::default(),
            local_depth: Cell::new(0),
        }
    }

    pub fn serves(&self, block: &Block) -> bool {
        subject::is_served_by(&self.names, block)
    }

    /// The block that a reference means. One in a shared file may have been given today's type name already.
    pub fn referred_to(&self, address: Address<'a>) -> Option<&Rc<Subject<'a>>> {
        let (is_data, written, name) = address;
        let renamed = || self.subjects.get(&(is_data, self.context.schema(is_data, written)?.name, name));
        self.subjects.get(&address).or_else(|| renamed().filter(|_| self.module.has_link()))
    }

    /// Whether a block may have been migrated without this module, along with another that uses it.
    pub fn shares(&self, subject: &Subject) -> bool {
        subject.module != self.index || self.module.has_link()
    }
}
