//! Rewrites the names of types, and the mocks and overrides of test files.

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use tfsmith_model::{Release, Schema};

use super::walker::Walker;
use crate::notice::Level;
use crate::syntax::nodes::{argument, label, span};

impl<'a> Walker<'_, 'a> {
    pub fn rename_type(&mut self, block: &Block, today: &str) {
        let Some(written) = block.labels.first() else { return };
        self.patch.replace(span(written), self.patch.text(span(written)).replace(written.as_str(), today));
    }

    pub fn removed_type(&mut self, block: &Block, is_data: bool) {
        let mut removed = self.scope.context.provider.schema.history.removed_types.iter();
        if let Some(removed) =
            removed.find(|removed| removed.is_data == is_data && removed.name == label(block, 0))
        {
            self.tell(Level::Action, block, format!("`{}` is gone. {}", removed.name, removed.advice));
        }
    }

    pub fn mock_type(&mut self, block: &'a Block, is_data: bool) {
        let Some(schema) = self.scope.context.schema(is_data, label(block, 0)) else {
            return self.removed_type(block, is_data);
        };
        if is_data || self.scope.context.can_move {
            self.rename_type(block, schema.name);
        }
        self.mock_values(argument(block, "defaults"), schema, self.scope.age.since);
    }

    /// The target may lie in a child module, as in `module.app.TYPE.NAME`.
    pub fn mock_target(&mut self, block: &'a Block, target: &'a Expression) {
        let written = self.patch.text(span(target));
        let mut steps: Vec<_> = written.split('.').collect();
        let is_data = block.has_ident("override_data");
        let Some(position) = steps.len().checked_sub(2) else { return };
        let own = self.scope.subjects.get(&(is_data, steps[position], steps[position + 1]));
        let is_inner = steps[0] == "module" && self.scope.context.owns_name;
        let Some(schema) =
            self.scope.context.schema(is_data, steps[position]).filter(|_| own.is_some() || is_inner)
        else {
            return;
        };
        if is_data || self.scope.context.can_move {
            steps[position] = own.map_or(schema.name, |own| own.type_name);
        }
        self.patch.replace(span(target), steps.join("."));
        self.mock_values(
            argument(block, "values"),
            schema,
            own.map_or(self.scope.age.since, |own| own.since),
        );
    }

    fn mock_values(&mut self, values: Option<&'a Expression>, schema: &Schema, since: Release) {
        if let Some(object) = values.and_then(Expression::as_object) {
            self.members(object, schema, since, "");
        }
    }
}
