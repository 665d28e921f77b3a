//! What a variable's `validation` blocks rule out, as far as their usual forms show.

use hcl_edit::expr::{BinaryOp, BinaryOperator, Expression};
use tfsmith_model::history::{Blankness, Facts, Term};
use tfsmith_model::{Check, leak_str};

use crate::syntax::nodes::{literal, name_under};

/// `facts` about the variable `name`, given that `condition` holds.
pub fn narrow(facts: Facts, name: &str, condition: &Expression) -> Facts {
    let is_variable = |expression| name_under("var", expression) == Some(name);
    match condition {
        Expression::Parenthesis(inner) => narrow(facts, name, inner.inner()),
        Expression::BinaryOp(test) => match test.operator.value() {
            BinaryOperator::And => narrow(narrow(facts, name, &test.lhs_expr), name, &test.rhs_expr),
            BinaryOperator::Or if is_null_test(name, &test.lhs_expr) => {
                Facts { may_be_null: facts.may_be_null, ..narrow(facts, name, &test.rhs_expr) }
            }
            BinaryOperator::NotEq if is_variable(&test.lhs_expr) => match &test.rhs_expr {
                Expression::Null(_) => Facts { may_be_null: false, ..facts },
                other if other.as_str() == Some("") => Facts { blank: Blankness::Never, ..facts },
                _ => facts,
            },
            _ if is_variable(measured(&test.lhs_expr)) && excludes_zero(test) => facts.when_set(),
            _ => facts,
        },
        _ => match (arguments("contains", condition).as_slice(), arguments("can", condition).as_slice()) {
            ([list, value], _) if is_variable(value) => literal(list).map_or(facts.clone(), |list| {
                let allows_blank = list.items().iter().any(|choice| Term::from(choice).is_blank());
                let blank = if allows_blank { facts.blank } else { Blankness::Never };
                Facts { choices: Some(list.items().to_vec()), blank, ..facts.when_set() }
            }),
            (_, [attempt]) => match arguments("regex", attempt)[..] {
                [pattern, value] if is_variable(value) && needs_text(pattern) => facts.when_set(),
                _ => facts,
            },
            _ => facts,
        },
    }
}

fn is_null_test(name: &str, expression: &Expression) -> bool {
    expression.as_binary_op().is_some_and(|test| {
        *test.operator.value() == BinaryOperator::Eq
            && name_under("var", &test.lhs_expr) == Some(name)
            && test.rhs_expr.is_null()
    })
}

/// The X of `length(X)` or `length(trimspace(X))`, which is 0 when X is blank. Otherwise the whole.
fn measured(expression: &Expression) -> &Expression {
    let inner = ["length", "trimspace"].iter().find_map(|function| arguments(function, expression).pop());
    inner.map_or(expression, measured)
}

/// Whether a comparison such as `X > 0` or `X >= 1` fails for 0. It fails for null too.
fn excludes_zero(test: &BinaryOp) -> bool {
    let bound = literal(&test.rhs_expr).and_then(|bound| bound.as_f64());
    bound.is_some_and(|bound| match test.operator.value() {
        BinaryOperator::Greater => bound >= 0.0,
        BinaryOperator::GreaterEq => bound > 0.0,
        _ => false,
    })
}

/// Whether a regular expression fails to match both "" and the number 0.
fn needs_text(pattern: &Expression) -> bool {
    let pattern = pattern.as_str().filter(|pattern| Check::pattern_fault(pattern).is_none());
    pattern
        .map(|pattern| Check::Pattern(leak_str(pattern.to_owned())))
        .is_some_and(|check| !check.allows(&"".into()) && !check.allows(&"0".into()))
}

/// The arguments, if it is a call of this function.
fn arguments<'a>(function: &str, expression: &'a Expression) -> Vec<&'a Expression> {
    let call = expression.as_func_call().filter(|call| call.name.name.as_str() == function);
    call.map(|call| call.args.iter().collect()).unwrap_or_default()
}
