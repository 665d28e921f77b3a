//! Turns the arguments of a block into terms that conversions can work on.

use std::collections::BTreeMap;

use hcl_edit::expr::{BinaryOperator, Conditional, Expression};
use hcl_edit::structure::{Attribute, Block};
use tfsmith_model::history::{Blankness, Code, Term};

use super::values::Values;
use crate::syntax::nodes::{scalar, span};
use crate::syntax::patch::Patch;

/// Arguments that Terraform reads itself.
const META: [&str; 4] = ["count", "for_each", "provider", "depends_on"];

/// The arguments that go to the provider.
pub fn own_arguments(block: &Block) -> impl Iterator<Item = &Attribute> {
    block.body.attributes().filter(|attribute| !META.contains(&attribute.key.as_str()))
}

pub struct Lifter<'l, 'a> {
    pub values: &'l Values<'l>,
    pub patch: &'l Patch<'l>,
    pub block: &'a Block,
}

impl<'a> Lifter<'_, 'a> {
    pub fn arguments(&self) -> BTreeMap<&'a str, Term> {
        own_arguments(self.block)
            .map(|attribute| (attribute.key.as_str(), self.lift(&attribute.value)))
            .collect()
    }

    pub fn lift(&self, expression: &Expression) -> Term {
        if let Some(value) = scalar(expression) {
            return Term::Scalar(value);
        }
        let text = self.patch.text(span(expression));
        let text = match expression {
            Expression::Array(items) => {
                return Term::List(items.iter().map(|item| self.lift(item)).collect());
            }
            Expression::Object(entries) if entries.is_empty() => return Term::Object(Vec::new()),
            Expression::Parenthesis(inner) if inner.inner().is_conditional() => {
                return self.lift(inner.inner());
            }
            Expression::Conditional(choice) => return self.conditional(choice),
            // The line of its closing word must hold nothing else.
            Expression::HeredocTemplate(_) => format!("({text}\n)"),
            Expression::BinaryOp(_) | Expression::UnaryOp(_) => format!("({text})"),
            _ => text,
        };
        Term::Code(Code { text, facts: self.values.facts(expression, self.block) })
    }

    fn conditional(&self, choice: &Conditional) -> Term {
        let (mut yes, mut no) = (self.lift(&choice.true_expr), self.lift(&choice.false_expr));
        // In `X != "" ? X : null` the author has made one of our tests already.
        if let Some(test) = choice.cond_expr.as_binary_op() {
            let branch = match test.operator.value() {
                BinaryOperator::NotEq | BinaryOperator::Greater => Some(&mut yes),
                BinaryOperator::Eq => Some(&mut no),
                _ => None,
            };
            let tested = self.patch.text(span(&test.lhs_expr));
            if let Some(Term::Code(code)) = branch
                && (tested == code.text || tested == format!("length({})", code.text))
            {
                match scalar(&test.rhs_expr).map(Term::Scalar) {
                    Some(null) if null == Term::NULL => code.facts.may_be_null = false,
                    Some(blank) if blank.is_blank() => code.facts.blank = Blankness::Never,
                    _ => {}
                }
            }
        }
        // Within parentheses a condition may span lines, and it is about to lose them.
        let condition = self.patch.text(span(&choice.cond_expr));
        let needs_parentheses = condition.contains('\n') && !choice.cond_expr.is_parenthesis();
        Term::If(if needs_parentheses { format!("({condition})") } else { condition }, yes.into(), no.into())
    }
}
