//! The declared type of a variable, or of a part of one.

use hcl_edit::expr::{Expression, TraversalOperator};
use tfsmith_model::Shape;
use tfsmith_model::history::Facts;

use crate::syntax::nodes::{entry, step_name};

/// A type constraint, such as `list(string)` or `optional(number, 20)`.
#[derive(Clone, Copy)]
pub struct Declared<'a>(pub &'a Expression);

impl<'a> Declared<'a> {
    fn keyword(self) -> &'a str {
        let name = self.0.as_variable().or_else(|| Some(&*self.0.as_func_call()?.name.name));
        name.map_or("", |name| name.as_str())
    }

    fn parameter(self, index: usize) -> Option<&'a Expression> {
        self.0.as_func_call()?.args.get(index)
    }

    fn without_optional(self) -> Self {
        self.parameter(0).filter(|_| self.keyword() == "optional").map_or(self, Self)
    }

    pub fn element(self) -> Option<Self> {
        let kind = self.without_optional();
        kind.parameter(0).filter(|_| matches!(kind.keyword(), "list" | "set" | "map")).map(Self)
    }

    pub fn step(self, step: &TraversalOperator) -> Option<Self> {
        let members = self.without_optional().parameter(0)?.as_object();
        match (step, members) {
            (TraversalOperator::FullSplat(_) | TraversalOperator::AttrSplat(_), _) => None,
            (_, Some(members)) => entry(members, step_name(step)?).map(Self),
            (_, None) => self.element(),
        }
    }

    /// What the type alone says. Terraform puts an optional member's default in place of null.
    pub fn facts(self) -> Facts {
        let shape = match self.without_optional().keyword() {
            "string" => Some(Shape::Text),
            "number" => Some(Shape::Number),
            "bool" => Some(Shape::Bool),
            "list" | "set" | "tuple" => Some(Shape::List),
            "map" | "object" => Some(Shape::Map),
            _ => None,
        };
        Facts {
            shape,
            may_be_null: self.parameter(1).is_none_or(Expression::is_null),
            holds_text: self.element().is_some_and(|element| element.keyword() == "string"),
            ..Facts::UNKNOWN
        }
    }
}
