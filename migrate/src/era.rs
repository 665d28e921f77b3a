//! Tells which release a block was written for.
//!
//! Some attributes kept their name and changed their type, so converting twice, or converting what was
//! written for today, would break them. A block's own arguments decide if they can; then its module's
//! other blocks and version pin; then the rest of the project and its lock file.
//!
//! An era is named by the first release whose changes the block still needs.

use hcl_edit::structure::Block;
use hcl_edit::visit::{self, Visit};
use tfsmith_model::history::{Term, attributes_at};
use tfsmith_model::{Conversion, Former, Mode, Origin, Provider, Release, Schema, Shape};

use crate::lift::Lifter;
use crate::patch::Patch;
use crate::pins::{self, Allowed, after};
use crate::project::Module;
use crate::scope::{Context, Scope};
use crate::source::{Source, argument, label, step_name};

/// The era of what needs no change.
pub const TODAY: Release = (u32::MAX, u32::MAX);

/// Every release that changed something, oldest first.
pub fn releases(provider: &Provider) -> Vec<Release> {
    let resources = provider.resources.iter().map(|resource| &resource.schema);
    let schemas = resources.chain(provider.data_sources.iter().map(|source| &source.schema));
    let mut all: Vec<_> =
        schemas.chain([&provider.schema]).flat_map(|schema| schema.history.releases()).collect();
    all.sort_unstable();
    all.dedup();
    all
}

#[derive(Clone, Copy, Default)]
pub struct Evidence {
    /// Something in it is older than this release.
    pub older_than: Option<Release>,
    /// Something in it needs this release.
    pub needs: Option<Release>,
}

impl Evidence {
    fn older(release: Release) -> Self {
        Self { older_than: Some(release), needs: None }
    }

    fn newer(release: Release) -> Self {
        Self { older_than: None, needs: Some(release) }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            older_than: self.older_than.into_iter().chain(other.older_than).min(),
            needs: self.needs.max(other.needs),
        }
    }

    /// The era, given that of the surroundings.
    pub fn era(self, context: &Context, around: Release) -> Release {
        self.older_than.unwrap_or_else(|| context.era_from(around.max(self.needs.map_or((0, 0), after))))
    }

    pub fn of_block(scope: &Scope, source: &Source, block: &Block, schema: &Schema) -> Self {
        let lifter = Lifter { scope, patch: &Patch::new(&source.text) };
        let mut evidence = Self::default();
        if block.has_ident("data") {
            let names = schema.history.names.iter().filter(|(name, _)| *name == label(block, 0));
            evidence = names.fold(evidence, |all, (_, before)| all.and(Self::older(*before)));
        }
        for origin in schema.history.origins.iter().filter(|origin| origin.parent.is_empty()) {
            let has = |name| block.body.has_attribute(name);
            for former in origin.sources {
                let Some(value) = argument(block, former.name) else { continue };
                if !schema.attribute(former.name).is_some_and(|today| today.is_settable()) {
                    evidence = evidence.and(Self::older(origin.before));
                } else if former.name == origin.attribute {
                    evidence = evidence.and(Self::of_value(schema, origin, former, &lifter.lift(value)));
                }
            }
            if has(origin.attribute) && origin.reads().all(|name| name != origin.attribute) {
                evidence = evidence.and(Self::newer(origin.before));
            }
            let required =
                schema.attribute(origin.attribute).is_some_and(|today| today.mode == Mode::Required);
            if required && origin.implied.is_some() && !has(origin.attribute) && !source.is_override() {
                evidence = evidence.and(Self::older(origin.before));
            }
        }
        evidence
    }

    /// What the value of an attribute that kept its name gives away.
    pub fn of_value(schema: &Schema, origin: &Origin, former: &Former, value: &Term) -> Self {
        let today = schema.attribute(origin.attribute).map(|today| Shape::of(&today.kind));
        let is_old = match (former.conversion, value.shape()) {
            (Conversion::Words(changes), _) => {
                changes.iter().any(|(word, _)| value.as_str() == Some(word)).then_some(true)
            }
            _ if today == Some(former.shape) => None,
            // Terraform reads the string "true" as a bool, so only a word that is spelled out tells.
            (Conversion::Switch(..), Some(Shape::Text)) => {
                value.as_str().map(|word| word.parse::<bool>().is_ok())
            }
            (_, Some(shape)) if shape == former.shape => Some(true),
            (_, shape) => (shape == today).then_some(false),
        };
        is_old.map_or_else(
            Self::default,
            |is_old| if is_old { Self::older } else { Self::newer }(origin.before),
        )
    }
}

/// The era of each module, which is that of its blocks that give nothing away.
pub fn of_modules(context: &Context) -> Vec<Release> {
    let modules = &context.project.modules;
    let found: Vec<_> =
        (0..modules.len()).map(|index| examine(&Scope::new(context, index, TODAY, &[]))).collect();
    let all = found.iter().fold(Evidence::default(), |all, (evidence, ..)| all.and(*evidence));
    let locked = context.project.roots().filter_map(|root| locked(context.provider, root)).min();
    let pinned = found.iter().map(|(_, allowed, _)| context.era_from(allowed.below)).min().unwrap_or(TODAY);
    let project = all.era(context, pinned.min(locked.map_or(TODAY, after)));

    let era = |(evidence, allowed, can_pin): (Evidence, Allowed, bool)| {
        let least = after(allowed.from);
        match evidence.older_than {
            _ if context.era_from(allowed.below) != TODAY => context.era_from(allowed.below),
            // An old block in a module that has already been migrated says nothing about the others.
            Some(old) if old < least && evidence.needs >= Some(old) => context.era_from(least),
            // A pin is what keeps a second run from taking the module for old again.
            None if !can_pin => TODAY,
            _ => evidence.era(context, project.max(least)),
        }
    };
    found.into_iter().map(era).collect()
}

/// What a module shows, what its pins allow, and whether a pin can be written into it.
fn examine(scope: &Scope) -> (Evidence, Allowed, bool) {
    let mut names = FormerNames { schemas: Vec::new(), evidence: Evidence::default() };
    let mut evidence = Evidence::default();
    for subject in scope.subjects.values() {
        evidence = evidence.and(subject.evidence);
        if !names.schemas.iter().any(|schema| std::ptr::eq(*schema, subject.schema)) {
            names.schemas.push(subject.schema);
        }
    }
    if evidence.older_than.or(evidence.needs).is_none() && !names.schemas.is_empty() {
        scope.module.files.iter().for_each(|file| names.visit_body(&file.body));
    }
    let mut ours = pins::requirements(scope.module);
    ours.retain(|requirement| requirement.is_for(scope.context.provider) && !requirement.in_json);
    (evidence.and(names.evidence), Allowed::by(ours.iter().filter_map(|pin| pin.version)), !ours.is_empty())
}

/// Looks for references such as `data.TYPE.NAME.FORMER`, since a data source has few arguments to go by.
struct FormerNames {
    schemas: Vec<&'static Schema>,
    evidence: Evidence,
}

impl Visit for FormerNames {
    fn visit_traversal(&mut self, traversal: &hcl_edit::expr::Traversal) {
        let root = traversal.expr.as_variable().map(|name| name.as_str());
        let names: Vec<_> =
            root.into_iter().chain(traversal.operators.iter().filter_map(|step| step_name(step))).collect();
        if let ["data", kind, _, path @ .., name] | [kind, _, path @ .., name] = names.as_slice() {
            let parent = path.join(".");
            let schemas = || self.schemas.iter().filter(|schema| schema.name == *kind);
            if schemas().all(|schema| attributes_at(schema, &parent).iter().all(|today| today.name != *name))
            {
                let origins = schemas().flat_map(|schema| schema.history.origins);
                let origins = origins
                    .filter(|origin| origin.parent == parent && origin.reads().any(|read| read == *name));
                self.evidence =
                    origins.fold(self.evidence, |all, origin| all.and(Evidence::older(origin.before)));
            }
        }
        visit::visit_traversal(self, traversal);
    }
}

/// The release that the last `terraform init` chose.
fn locked(provider: &Provider, root: &Module) -> Option<Release> {
    let lock = Source::read(&root.dir.join(".terraform.lock.hcl")).ok()?;
    let block =
        lock.body.get_blocks("provider").find(|block| pins::is_address_of(provider, label(block, 0)))?;
    Some(Allowed::by([argument(block, "version")?.as_str()?]).from)
}
