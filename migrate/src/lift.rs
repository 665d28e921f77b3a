//! Turns an HCL expression into a term that conversions can work on, and a term back into HCL.

use std::collections::HashSet;

use hcl_edit::expr::{BinaryOperator, Conditional, Expression, TraversalOperator};
use hcl_edit::template::Element;
use tfsmith_model::history::{Code, Term};
use tfsmith_model::{Number, Shape, Value};

use crate::layout;
use crate::patch::Patch;
use crate::scope::Scope;
use crate::source::{argument, name_under, reference, span, step_name};

pub struct Lifter<'l, 'a> {
    pub scope: &'l Scope<'a>,
    pub patch: &'l Patch<'l>,
}

impl Lifter<'_, '_> {
    pub fn lift(&self, expression: &Expression) -> Term {
        if let Some(value) = scalar(expression) {
            return Term::Scalar(value);
        }
        let text = self.patch.text(span(expression));
        let vague =
            |text| Code { text, shape: self.shape(expression, 0), may_be_null: true, may_be_blank: true };
        let present = |text, may_be_blank| Code { may_be_null: false, may_be_blank, ..vague(text) };
        let has_text = |element: &Element| element.as_literal().is_some_and(|text| !text.is_empty());
        Term::Code(match expression {
            Expression::Array(items) => {
                return Term::List(items.iter().map(|item| self.lift(item)).collect());
            }
            Expression::Object(entries) if entries.is_empty() => return Term::Object(Vec::new()),
            Expression::Parenthesis(inner) if inner.inner().is_conditional() => {
                return self.lift(inner.inner());
            }
            Expression::Conditional(choice) => return self.conditional(choice),
            Expression::Object(_) => present(text, false),
            Expression::ForExpr(_) => present(text, true),
            Expression::StringTemplate(parts) if parts.iter().any(has_text) => present(text, false),
            // The line of its closing word must hold nothing else.
            Expression::HeredocTemplate(_) => present(format!("({text}\n)"), false),
            Expression::BinaryOp(_) | Expression::UnaryOp(_) => present(format!("({text})"), true),
            _ if is_key(expression) || name_under("each", expression) == Some("key") => present(text, false),
            _ if self.is_never_null(expression) => present(text, true),
            _ => vague(text),
        })
    }

    fn conditional(&self, choice: &Conditional) -> Term {
        let (mut yes, mut no) = (self.lift(&choice.true_expr), self.lift(&choice.false_expr));
        // In `X != "" ? X : null` the author has made one of our tests already.
        if let Some(test) = choice.cond_expr.as_binary_op() {
            let branch = match test.operator.value() {
                BinaryOperator::NotEq => Some(&mut yes),
                BinaryOperator::Eq => Some(&mut no),
                _ => None,
            };
            if let Some(Term::Code(code)) = branch
                && code.text == self.patch.text(span(&test.lhs_expr))
            {
                code.may_be_null &= !test.rhs_expr.is_null();
                code.may_be_blank &= test.rhs_expr.as_str() != Some("");
            }
        }
        // Within parentheses a condition may span lines, and it is about to lose them.
        let condition = self.patch.text(span(&choice.cond_expr));
        let needs_parentheses = condition.contains('\n') && !choice.cond_expr.is_parenthesis();
        Term::If(if needs_parentheses { format!("({condition})") } else { condition }, yes.into(), no.into())
    }

    fn is_never_null(&self, expression: &Expression) -> bool {
        let variable = name_under("var", expression).and_then(|name| self.scope.variables.get(name));
        let function = expression.as_func_call().map(|call| call.name.name.as_str());
        variable.and_then(|variable| argument(variable, "nullable")?.as_bool()) == Some(false)
            || function.is_some_and(|name| name == "coalesce" || result_shape(name).is_some())
    }

    fn shape(&self, expression: &Expression, depth: usize) -> Option<Shape> {
        const DEEPEST: usize = 8;
        let of = |inner| self.shape(inner, depth + 1);
        match expression {
            _ if depth > DEEPEST => None,
            Expression::Array(_) => Some(Shape::List),
            Expression::Object(_) => Some(Shape::Map),
            Expression::ForExpr(each) => Some(if each.key_expr.is_some() { Shape::Map } else { Shape::List }),
            Expression::StringTemplate(parts) => (parts.len() > 1).then_some(Shape::Text),
            Expression::HeredocTemplate(_) => Some(Shape::Text),
            Expression::Parenthesis(inner) => of(inner.inner()),
            Expression::Conditional(choice) => of(&choice.true_expr).or_else(|| of(&choice.false_expr)),
            Expression::FuncCall(call) => result_shape(&call.name.name),
            Expression::Traversal(_) => match name_under("var", expression) {
                Some(name) => declared_shape(argument(self.scope.variables.get(name)?, "type")?),
                None => of(self.scope.locals.get(name_under("local", expression)?)?.1),
            },
            _ => Term::Scalar(scalar(expression)?).shape(),
        }
    }
}

pub fn scalar(expression: &Expression) -> Option<Value> {
    Some(match expression {
        Expression::Null(_) => Value::Null,
        Expression::Bool(value) => (*value.value()).into(),
        Expression::String(text) => text.as_str().into(),
        Expression::Number(number) => Value::Number(Number::Decimal(number.value().to_string())),
        _ => return None,
    })
}

/// Whether it is the id of a managed resource, which is never unset.
fn is_key(expression: &Expression) -> bool {
    reference(expression).is_some_and(|(root, steps)| {
        root.contains('_')
            && steps.len() > 1
            && steps.last().and_then(|step| step_name(step)) == Some("id")
            && !steps.iter().any(|step| {
                matches!(step.value(), TraversalOperator::FullSplat(_) | TraversalOperator::AttrSplat(_))
            })
    })
}

/// For the Terraform functions that always return one shape, and never null.
fn result_shape(function: &str) -> Option<Shape> {
    match function {
        "join" | "format" | "jsonencode" | "trimspace" | "lower" | "upper" | "replace" | "file" => {
            Some(Shape::Text)
        }
        "split" | "concat" | "compact" | "distinct" | "flatten" | "formatlist" | "sort" | "keys" => {
            Some(Shape::List)
        }
        "merge" | "zipmap" => Some(Shape::Map),
        _ => None,
    }
}

fn declared_shape(kind: &Expression) -> Option<Shape> {
    match kind.as_variable().or_else(|| Some(&*kind.as_func_call()?.name.name))?.as_str() {
        "string" => Some(Shape::Text),
        "number" => Some(Shape::Number),
        "bool" => Some(Shape::Bool),
        "list" | "set" | "tuple" => Some(Shape::List),
        "map" | "object" => Some(Shape::Map),
        _ => None,
    }
}

/// `term` as the value of an attribute at this indentation. If it takes the place of a list that has
/// an element a line, it keeps that layout, and the comments stay beside their elements.
pub fn print(term: &Term, replaced: Option<&Expression>, patch: &Patch, indent: &str) -> String {
    let (open, entries, close): (_, Vec<_>, _) = match term {
        Term::List(items) => ("[", items.iter().map(|item| format!("{item},")).collect(), "]"),
        Term::Object(entries) => {
            ("{", entries.iter().map(|(key, value)| format!("{} = {value}", Term::key(key))).collect(), "}")
        }
        _ => return term.to_string(),
    };
    let list =
        replaced.and_then(Expression::as_array).filter(|list| patch.original[span(*list)].contains('\n'));
    if entries.is_empty() || open == "[" && list.is_none() {
        return term.to_string();
    }
    // What stands before each element, and after the last.
    let mut gaps = vec![""; entries.len() + 1];
    if let Some(list) = list.filter(|list| list.len() == entries.len()) {
        let ends = std::iter::once(span(list).start + 1).chain(list.iter().map(|item| span(item).end));
        let starts = list.iter().map(|item| span(item).start).chain([span(list).end - 1]);
        gaps = ends.zip(starts).map(|(end, start)| &patch.original[end..start]).collect();
    }
    let line = format!("\n{indent}{}", if indent.starts_with('\t') { "\t" } else { "  " });
    let mut out = String::from(open);
    for (index, gap) in gaps.iter().enumerate() {
        let (beside, below) = gap.split_at(layout::line_length(gap));
        layout::comments(beside).into_iter().for_each(|comment| out.extend([" ", comment]));
        out.push_str(if below.starts_with("\n\n") { "\n" } else { "" });
        let lines = layout::comments(below).into_iter().chain(entries.get(index).map(String::as_str));
        lines.for_each(|text| out.extend([&line, text]));
    }
    format!("{out}\n{indent}{close}")
}

/// The comments in `old` that `new` lacks, as lines to put above it.
pub fn rescued(old: &str, new: &str, indent: &str) -> String {
    let kept: HashSet<_> = layout::comments(new).into_iter().collect();
    let lost = layout::comments(old).into_iter().filter(|comment| !kept.contains(comment));
    lost.map(|comment| format!("{comment}\n{indent}")).collect()
}
