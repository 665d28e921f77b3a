//! The resources and data sources of our provider in one module.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use hcl_edit::structure::Block;
use tfsmith_model::{Release, Schema};

use super::context::Context;
use super::evidence::Evidence;
use crate::syntax::nodes::{Address, address, argument, label, reference};
use crate::syntax::source::Source;

pub struct Subject<'a> {
    pub schema: &'static Schema,
    pub evidence: Evidence,
    /// The first release whose changes it still needs.
    pub since: Release,
    /// The type name that it will have.
    pub type_name: &'a str,
    pub module: usize,
    pub source: &'a Source,
    pub block: &'a Block,
    /// An override file changes it, so `block` is not the whole of it.
    pub is_overridden: bool,
}

pub type Subjects<'a> = HashMap<Address<'a>, Rc<Subject<'a>>>;

impl Subject<'_> {
    /// Whether it is a resource whose type is renamed, which takes a `moved` block.
    pub fn moves(&self) -> bool {
        self.block.has_ident("resource") && self.type_name != label(self.block, 0)
    }
}

/// `since` is the age of the module's blocks that give nothing away.
pub fn find<'a>(context: &'a Context<'a>, index: usize, since: Release) -> Subjects<'a> {
    let module = &context.project.modules[index];
    let names = context.names(module);
    let checks = module.blocks("check");
    let checked =
        checks.flat_map(|(source, check)| check.body.get_blocks("data").map(move |block| (source, block)));
    let blocks: Vec<_> = module.blocks("resource").chain(checked).chain(module.blocks("data")).collect();
    let overridden: HashSet<_> =
        blocks.iter().filter(|(source, _)| source.is_override()).map(|(_, block)| address(block)).collect();
    let mut taken: HashSet<_> = blocks.iter().map(|(_, block)| address(block)).collect();
    let mut seen = HashSet::new();
    let mut subjects = HashMap::new();
    for (source, block) in blocks {
        let (is_data, written, name) = address(block);
        let is_ours = seen.insert(address(block)) && is_served_by(&names, block);
        let Some(schema) = context.schema(is_data, written).filter(|_| is_ours) else { continue };
        let evidence = Evidence::of_block(&context.values[index], source, block, schema);
        let can_rename = (is_data || context.can_move) && taken.insert((is_data, schema.name, name));
        let subject = Subject {
            schema,
            evidence,
            since: evidence.since(context, since),
            type_name: if can_rename { schema.name } else { written },
            module: index,
            source,
            block,
            is_overridden: overridden.contains(&address(block)),
        };
        subjects.insert(address(block), Rc::new(subject));
    }
    subjects
}

/// Whether a provider with one of these local names serves a block. Another may use the same type names.
pub fn is_served_by(names: &HashSet<&str>, block: &Block) -> bool {
    let named = argument(block, "provider").and_then(|provider| Some(reference(provider)?.0));
    named.or_else(|| label(block, 0).split('_').next()).is_some_and(|name| names.contains(name))
}
