//! Generated constants in few lines, so that a change of behaviour stands out in review.
//!
//! It knows no field of the model but `name` and the prose, so a new field shows up by itself.

use sha2::{Digest, Sha256};
use syn::{Expr, ExprStruct, Item, Lit, Member};

/// `generated/` shows these at length. Here a digest stands for each.
const PROSE: &[&str] = &["description", "deprecated", "advice", "note", "statement"];
/// These get a line for each field, and every other struct one line in all.
const TALL: &[&str] = &["Provider", "Api", "Resource", "DataSource", "Schema", "History"];
/// What these wrap says enough.
const WRAPPERS: &[&str] = &["Some", "Str", "Int", "Float", "Bool", "Api"];
/// A list of structs that is longer gets a line for each.
const WIDTH: usize = 100;

pub fn of(items: &[Item]) -> String {
    let outline = |item: &Item| match item {
        Item::Static(item) => format!("{}:{}\n", item.ident, spaced(&value(&item.expr))),
        Item::Struct(item) => {
            let fields: Vec<_> =
                item.fields.iter().flat_map(|it| &it.ident).map(ToString::to_string).collect();
            format!("{}: {}\n", item.ident, fields.join(" "))
        }
        // Only the modules that hooks get for their operations say something of their own.
        Item::Mod(module) if module.attrs.is_empty() => format!("mod {}\n", module.ident),
        _ => String::new(),
    };
    items.iter().map(outline).collect()
}

fn value(expression: &Expr) -> String {
    match expression {
        Expr::Reference(reference) => value(&reference.expr),
        Expr::Unary(negative) => format!("-{}", value(&negative.expr)),
        Expr::Lit(literal) => self::literal(&literal.lit),
        Expr::Path(path) => {
            let mut names = path.path.segments.iter().map(|segment| segment.ident.to_string());
            names.rfind(|name| name != "DECLARATION").unwrap()
        }
        Expr::Tuple(tuple) => format!("({})", values(&tuple.elems).join(" ")),
        Expr::Call(call) => {
            let (name, arguments) = (value(&call.func), values(&call.args).join(" "));
            if WRAPPERS.contains(&name.as_str()) {
                arguments
            } else if arguments.starts_with(['\n', '[']) && call.args.len() == 1 {
                format!("{name}{arguments}")
            } else {
                format!("{name}({arguments})")
            }
        }
        Expr::Array(array) => {
            let items = values(&array.elems);
            let in_one_line = format!("[{}]", items.join(" "));
            let holds_structs = items.iter().any(|item| item.starts_with('{'));
            let is_long = in_one_line.len() > WIDTH || in_one_line.contains('\n');
            if holds_structs && is_long { block(&items) } else { in_one_line }
        }
        Expr::Struct(record) => self::record(record),
        _ => panic!("the generator emits a kind of expression that has no outline"),
    }
}

fn values<'a>(expressions: impl IntoIterator<Item = &'a Expr>) -> Vec<String> {
    expressions.into_iter().map(value).collect()
}

fn literal(literal: &Lit) -> String {
    match literal {
        Lit::Str(text) => {
            let text = text.value();
            let is_word = |character: char| character.is_alphanumeric() || "/_.@*-".contains(character);
            if !text.is_empty() && text.chars().all(is_word) { text } else { format!("{text:?}") }
        }
        Lit::Bool(flag) => flag.value.to_string(),
        Lit::Int(number) => number.to_string(),
        Lit::Float(number) => number.to_string(),
        _ => panic!("the generator emits a kind of literal that has no outline"),
    }
}

fn record(record: &ExprStruct) -> String {
    let mut fields = Vec::new();
    for field in &record.fields {
        let Member::Named(name) = &field.member else { continue };
        let (name, value) = (name.to_string(), value(&field.expr));
        fields.push(match name.as_str() {
            "name" => value,
            "at" if record.fields.len() == 1 => return value,
            _ if value == "true" => name,
            _ if PROSE.contains(&name.as_str()) => {
                let digest = Sha256::digest(value);
                format!("{name}#{:02x}{:02x}", digest[0], digest[1])
            }
            _ => format!("{name}={value}"),
        });
    }
    if TALL.iter().any(|name| record.path.is_ident(name)) {
        return block(&fields);
    }
    let (tall, short): (Vec<_>, Vec<_>) = fields.into_iter().partition(|field| field.contains('\n'));
    format!("{{{}}}{}", short.join(" "), block(&tall))
}

/// Each part on a line of its own, indented.
fn block(parts: &[String]) -> String {
    parts.iter().map(|part| format!("\n{part}").replace('\n', "\n ")).collect()
}

fn spaced(text: &str) -> String {
    if text.starts_with('\n') { text.to_owned() } else { format!(" {text}") }
}
