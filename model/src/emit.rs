//! Declarations as constant Rust expressions.
//!
//! The syntax tree is built directly. Quoting tokens and parsing them again took a quarter of all generation.

use proc_macro2::{Ident, Literal, Span};
use syn::{
    Expr, ExprArray, ExprCall, ExprLit, ExprPath, ExprReference, ExprStruct, ExprTuple, FieldValue, Lit,
    LitBool, LitStr, Member, Path, PathSegment,
};

use crate::{Condition, Operation, Type};

pub trait Emit {
    fn emit(&self) -> Expr;
}

/// The constant that stands for a snake-case name in generated code.
pub fn constant_name(name: &str) -> Ident {
    ident(&name.to_ascii_uppercase())
}

/// `Name { field: value, ..Name::BLANK }`, where a field that is `None` is left to the blank.
pub fn record(name: &str, fields: &[(&str, Option<&dyn Emit>)]) -> Expr {
    let given = fields.iter().filter_map(|(field, value)| {
        Some(FieldValue {
            expr: (*value)?.emit(),
            attrs: Vec::new(),
            member: Member::Named(ident(field)),
            colon_token: Some(Default::default()),
        })
    });
    let has_blanks = fields.iter().any(|(_, value)| value.is_none());
    Expr::Struct(ExprStruct {
        attrs: Vec::new(),
        qself: None,
        path: path(&[name]),
        brace_token: Default::default(),
        fields: given.collect(),
        dot2_token: has_blanks.then(Default::default),
        rest: has_blanks.then(|| Box::new(named(&[name, "BLANK"]))),
    })
}

/// `Name::Variant`, or `Name::Variant(parts)`.
pub fn variant(name: &str, variant: &str, parts: &[&dyn Emit]) -> Expr {
    let constructor = named(&[name, variant]);
    if parts.is_empty() { constructor } else { call(constructor, parts) }
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

fn path(names: &[&str]) -> Path {
    Path { leading_colon: None, segments: names.iter().map(|name| PathSegment::from(ident(name))).collect() }
}

fn named(names: &[&str]) -> Expr {
    Expr::Path(ExprPath { attrs: Vec::new(), qself: None, path: path(names) })
}

fn call(function: Expr, arguments: &[&dyn Emit]) -> Expr {
    let args = arguments.iter().map(|argument| argument.emit()).collect();
    Expr::Call(ExprCall {
        attrs: Vec::new(),
        func: Box::new(function),
        paren_token: Default::default(),
        args,
    })
}

fn literal(lit: Lit) -> Expr {
    Expr::Lit(ExprLit { attrs: Vec::new(), lit })
}

fn borrowed(value: Expr) -> Expr {
    let expr = Box::new(value);
    Expr::Reference(ExprReference {
        attrs: Vec::new(),
        and_token: Default::default(),
        mutability: None,
        expr,
    })
}

macro_rules! emit_as {
    ($($type:ty => |$value:ident| $expression:expr;)*) => {$(
        impl Emit for $type {
            fn emit(&self) -> Expr {
                let $value = *self;
                $expression
            }
        }
    )*};
}

emit_as! {
    bool => |value| literal(Lit::Bool(LitBool::new(value, Span::call_site())));
    u16 => |value| literal(Lit::new(Literal::u16_unsuffixed(value)));
    u32 => |value| literal(Lit::new(Literal::u32_unsuffixed(value)));
    u64 => |value| literal(Lit::new(Literal::u64_unsuffixed(value)));
    i64 => |value| literal(Lit::new(Literal::i64_unsuffixed(value)));
    f64 => |value| literal(Lit::new(Literal::f64_unsuffixed(value)));
    &'static str => |value| literal(Lit::Str(LitStr::new(value, Span::call_site())));
    &'static Type => |value| borrowed(Type::emit(value));
    &'static Condition => |value| borrowed(Condition::emit(value));
    // Types share operations, so each is printed once and named everywhere else.
    &'static Operation => |value| borrowed(named(&["crate", "operations", &value.constant.to_ascii_uppercase()]));
}

impl<T: Emit> Emit for Option<T> {
    fn emit(&self) -> Expr {
        match self {
            Some(value) => call(named(&["Some"]), &[value]),
            None => named(&["None"]),
        }
    }
}

impl<T: Emit> Emit for &'static [T] {
    fn emit(&self) -> Expr {
        let elems = self.iter().map(Emit::emit).collect();
        borrowed(Expr::Array(ExprArray { attrs: Vec::new(), bracket_token: Default::default(), elems }))
    }
}

impl<A: Emit, B: Emit> Emit for (A, B) {
    fn emit(&self) -> Expr {
        let elems = [self.0.emit(), self.1.emit()].into_iter().collect();
        Expr::Tuple(ExprTuple { attrs: Vec::new(), paren_token: Default::default(), elems })
    }
}
