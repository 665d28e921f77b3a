//! What a block or a reference gives away about the release that it was written for.

use hcl_edit::expr::Traversal;
use hcl_edit::structure::Block;
use hcl_edit::visit::{self, Visit};
use tfsmith_model::history::{Access, Term, fate};
use tfsmith_model::{Conversion, Former, Mode, Origin, Release, Schema, Shape};

use super::context::Context;
use super::lift::Lifter;
use super::values::Values;
use crate::project::constraint::{TODAY, after};
use crate::syntax::nodes::{argument, label, step_name};
use crate::syntax::patch::Patch;
use crate::syntax::source::Source;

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

    /// The first release whose changes it still needs, given that of what is around it.
    pub fn since(self, context: &Context, around: Release) -> Release {
        self.older_than
            .unwrap_or_else(|| context.first_change_from(around.max(self.needs.map_or((0, 0), after))))
    }

    pub fn of_block(values: &Values, source: &Source, block: &Block, schema: &Schema) -> Self {
        let lifter = Lifter { values, patch: &Patch::new(&source.text), block };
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

/// Looks for references such as `data.TYPE.NAME.FORMER`, since a data source has few arguments to go by.
pub struct FormerNames {
    pub schemas: Vec<&'static Schema>,
    pub evidence: Evidence,
}

impl Visit for FormerNames {
    fn visit_traversal(&mut self, traversal: &Traversal) {
        let root = traversal.expr.as_variable().map(|name| name.as_str());
        let names: Vec<_> =
            root.into_iter().chain(traversal.operators.iter().filter_map(|step| step_name(step))).collect();
        if let ["data", kind, _, path @ .., name] | [kind, _, path @ .., name] = names.as_slice() {
            // A resource and a data source may share a type name, and then the name must be gone from both.
            let gone_since = |schema: &&Schema| {
                let fate = fate(schema, &path.join("."), name, TODAY, Access::Read);
                fate.successors().iter().map(|successor| successor.origin.before).min()
            };
            let schemas = self.schemas.iter().filter(|schema| schema.name == *kind);
            if let Some(before) = schemas.map(gone_since).min().flatten() {
                self.evidence = self.evidence.and(Evidence::older(before));
            }
        }
        visit::visit_traversal(self, traversal);
    }
}
