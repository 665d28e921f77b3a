//! Questions about the nodes of a parsed file.

use std::ops::Range;

use hcl_edit::Span;
use hcl_edit::expr::{Expression, Object, ObjectKey, TraversalOperator};
use hcl_edit::structure::Block;
use hcl_edit::visit::{self, Visit};
use tfsmith_model::{Number, Value};

/// Whether it is a data source, its type as written, and its name.
pub type Address<'a> = (bool, &'a str, &'a str);

/// The parser gives a span to every node but the inner operations of a chain, which are never edited.
pub fn span(node: &impl Span) -> Range<usize> {
    node.span().unwrap_or_default()
}

pub fn label(block: &Block, index: usize) -> &str {
    block.labels.get(index).map_or("", |label| label.as_str())
}

pub fn argument<'a>(block: &'a Block, name: &str) -> Option<&'a Expression> {
    block.body.get_attribute(name).map(|attribute| &attribute.value)
}

/// The name of an object's entry, unless it is computed.
pub fn key_name(key: &ObjectKey) -> Option<&str> {
    match key {
        ObjectKey::Ident(name) => Some(name.as_str()),
        ObjectKey::Expression(key) => key.as_str(),
    }
}

/// The name that a step such as `.name` or `["name"]` asks for.
pub fn step_name(step: &TraversalOperator) -> Option<&str> {
    match step {
        TraversalOperator::GetAttr(name) => Some(name.as_str()),
        TraversalOperator::Index(key) => key.as_str(),
        _ => None,
    }
}

/// A reference's first name, and the steps after it.
pub fn reference(expression: &Expression) -> Option<(&str, &[hcl_edit::Decorated<TraversalOperator>])> {
    match expression {
        Expression::Variable(name) => Some((name.as_str(), &[])),
        Expression::Traversal(traversal) => {
            Some((traversal.expr.as_variable()?.as_str(), &traversal.operators))
        }
        _ => None,
    }
}

/// The names in each reference within an expression, without the indexes: `a.b[0].c` gives `a`, `b` and `c`.
pub fn names_in_references(expression: &Expression) -> Vec<Vec<String>> {
    struct Collector(Vec<Vec<String>>);

    impl Visit for Collector {
        fn visit_expr(&mut self, expression: &Expression) {
            if let Some((root, steps @ [_, ..])) = reference(expression) {
                let names = std::iter::once(root).chain(steps.iter().filter_map(|step| step_name(step)));
                self.0.push(names.map(str::to_owned).collect());
            }
            visit::visit_expr(self, expression);
        }
    }

    let mut collector = Collector(Vec::new());
    collector.visit_expr(expression);
    collector.0
}

/// The values of a block's arguments, and of those in its nested blocks.
pub fn values_within(block: &Block) -> Vec<&Expression> {
    let own = block.body.attributes().map(|attribute| &attribute.value);
    own.chain(block.body.blocks().flat_map(values_within)).collect()
}

/// The name in a reference that is exactly `ROOT.NAME`.
pub fn name_under<'a>(root: &str, expression: &'a Expression) -> Option<&'a str> {
    match reference(expression)? {
        (first, [step]) if first == root => step_name(step),
        _ => None,
    }
}

pub fn address(block: &Block) -> Address<'_> {
    (block.has_ident("data"), label(block, 0), label(block, 1))
}

pub fn is_repeated(block: &Block) -> bool {
    block.body.has_attribute("count") || block.body.has_attribute("for_each")
}

pub fn entry<'a>(object: &'a Object, name: &str) -> Option<&'a Expression> {
    object.iter().find(|(key, _)| key_name(key) == Some(name)).map(|(_, value)| value.expr())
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

/// The value of an expression that is spelled out in full.
pub fn literal(expression: &Expression) -> Option<Value> {
    match expression {
        Expression::Array(items) => items.iter().map(literal).collect::<Option<_>>().map(Value::List),
        Expression::Object(entries) => {
            entries.iter().map(|(key, value)| Some((key_name(key)?, literal(value.expr())?))).collect()
        }
        _ => scalar(expression),
    }
}

/// Whether this text only names something, as `var.pods["a"].env` does, so that repeating it reads well.
pub fn is_plain_reference(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic())
        && text.chars().all(|letter| letter.is_alphanumeric() || "_-.[]\"*".contains(letter))
}

/// `name`, or a variation of it, that is no word in `text`.
pub fn unused_name(name: &str, text: &str) -> String {
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let mut name = name.to_owned();
    while words.contains(&name.as_str()) {
        name.push('_');
    }
    name
}
