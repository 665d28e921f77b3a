//! Walks expressions, following our provider's objects to wherever their attributes are read.

use hcl_edit::Span;
use hcl_edit::expr::{Expression, ForExpr, FuncCall, Object, ObjectKey};
use hcl_edit::template::{Directive, Element, Template};

use crate::flow::Flow;
use crate::patch::Patch;
use crate::scope::Scope;
use crate::source::{Source, key_name};
use crate::{Level, Notice};

/// Edits one part of a file.
pub struct Walker<'w, 'a> {
    pub scope: &'w Scope<'a>,
    pub source: &'a Source,
    pub patch: Patch<'a>,
    pub notices: Vec<Notice>,
    /// Names such as `each`, `self` and loop variables, the innermost last.
    pub bound: Vec<(&'a str, Flow<'a>)>,
    /// Terraform takes only a plain reference here, not an expression around one.
    pub plain_only: bool,
}

impl<'w, 'a> Walker<'w, 'a> {
    pub fn new(scope: &'w Scope<'a>, source: &'a Source) -> Self {
        Self {
            scope,
            source,
            patch: Patch::new(&source.text),
            notices: Vec::new(),
            bound: Vec::new(),
            plain_only: false,
        }
    }

    pub fn tell(&mut self, level: Level, at: &impl Span, message: String) {
        self.notices.push(self.source.notice(level, at, message));
    }

    /// Rewrites the references in an expression whose value goes where it can't be followed.
    pub fn consume(&mut self, expression: &'a Expression) {
        let flow = self.walk(expression);
        self.lose(&flow, expression, Level::Action);
    }

    /// Says that an object with changed attributes can't be followed from here.
    pub fn lose(&mut self, flow: &Flow, at: &impl Span, level: Level) {
        if let Some(subject) = flow.changed() {
            let name = subject.type_name;
            self.tell(level, at, format!("This passes on whole objects of `{name}`, whose attributes have changed. Check what reads them."));
        }
    }

    pub fn element(&mut self, flow: &Flow<'a>, at: &impl Span) -> Flow<'a> {
        flow.element().unwrap_or_else(|| {
            self.lose(flow, at, Level::Action);
            Flow::Plain
        })
    }

    /// Rewrites the references in an expression.
    pub fn walk(&mut self, expression: &'a Expression) -> Flow<'a> {
        match expression {
            Expression::Null(_) | Expression::Bool(_) | Expression::Number(_) | Expression::String(_) => {
                Flow::Plain
            }
            Expression::Variable(name) => self.binding(name).unwrap_or_default(),
            Expression::Traversal(traversal) => self.traversal(traversal),
            Expression::Parenthesis(inner) => self.walk(inner.inner()),
            Expression::Array(items) => self.any_of(items).many(),
            Expression::Object(object) => self.object(object),
            Expression::ForExpr(each) => self.for_each(each),
            Expression::FuncCall(call) => self.call(call),
            Expression::Conditional(choice) => {
                self.walk(&choice.cond_expr);
                self.any_of([&choice.true_expr, &choice.false_expr])
            }
            Expression::StringTemplate(template) => self.template(template),
            Expression::HeredocTemplate(heredoc) => self.template(&heredoc.template),
            Expression::UnaryOp(operation) => self.operands([&operation.expr]),
            Expression::BinaryOp(operation) => self.operands([&operation.lhs_expr, &operation.rhs_expr]),
        }
    }

    pub fn binding(&self, name: &str) -> Option<Flow<'a>> {
        self.bound.iter().rfind(|(bound, _)| *bound == name).map(|(_, flow)| flow.clone())
    }

    fn operands(&mut self, operands: impl IntoIterator<Item = &'a Expression>) -> Flow<'a> {
        operands.into_iter().for_each(|operand| drop(self.walk(operand)));
        Flow::Plain
    }

    fn any_of(&mut self, choices: impl IntoIterator<Item = &'a Expression>) -> Flow<'a> {
        let flows: Vec<_> = choices.into_iter().map(|choice| (self.walk(choice), choice)).collect();
        flows.iter().try_fold(Flow::Plain, |all, (flow, _)| all.or(flow)).unwrap_or_else(|| {
            flows.iter().for_each(|(flow, choice)| self.lose(flow, *choice, Level::Action));
            Flow::Plain
        })
    }

    fn object(&mut self, object: &'a Object) -> Flow<'a> {
        if object.iter().all(|(key, _)| key_name(key).is_some()) {
            let entries = object
                .iter()
                .map(|(key, value)| (key_name(key).unwrap_or_default().to_owned(), self.walk(value.expr())));
            return Flow::record(entries);
        }
        self.operands(object.iter().filter_map(|(key, _)| ObjectKey::as_expr(key)));
        self.any_of(object.iter().map(|(_, value)| value.expr())).many()
    }

    /// Runs `inside` with a loop's variables bound.
    fn looping<T>(
        &mut self,
        names: (Option<&'a str>, &'a str),
        over: &'a Expression,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let collection = self.walk(over);
        let element = self.element(&collection, over);
        let outer = self.bound.len();
        self.bound.extend(names.0.map(|key| (key, Flow::Plain)).into_iter().chain([(names.1, element)]));
        let result = inside(self);
        self.bound.truncate(outer);
        result
    }

    fn for_each(&mut self, each: &'a ForExpr) -> Flow<'a> {
        let names = (each.intro.key_var.as_ref().map(|key| key.as_str()), each.intro.value_var.as_str());
        self.looping(names, &each.intro.collection_expr, |walker| {
            walker.operands(each.key_expr.iter().chain(each.cond.as_ref().map(|filter| &filter.expr)));
            let values = walker.walk(&each.value_expr).many();
            if each.grouping { values.many() } else { values }
        })
    }

    fn template(&mut self, elements: &'a Template) -> Flow<'a> {
        // Only a template that is a single interpolation can be an object.
        let mut flow = Flow::Plain;
        for element in elements {
            match element {
                Element::Literal(_) => {}
                Element::Interpolation(interpolation) => flow = self.walk(&interpolation.expr),
                Element::Directive(directive) => match &**directive {
                    Directive::If(choice) => {
                        self.walk(&choice.if_expr.cond_expr);
                        self.template(&choice.if_expr.template);
                        if let Some(otherwise) = &choice.else_expr {
                            self.template(&otherwise.template);
                        }
                    }
                    Directive::For(each) => {
                        let each = &each.for_expr;
                        let names = (each.key_var.as_ref().map(|key| key.as_str()), each.value_var.as_str());
                        self.looping(names, &each.collection_expr, |walker| walker.template(&each.template));
                    }
                },
            }
        }
        flow
    }

    /// Follows objects through Terraform's functions on collections.
    fn call(&mut self, call: &'a FuncCall) -> Flow<'a> {
        let name = if call.name.is_namespaced() { "" } else { call.name.name.as_str() };
        let mut arguments = call.args.iter();
        match name {
            "try" | "coalesce" | "coalescelist" | "concat" | "merge" | "setunion" => {
                let flow = self.any_of(arguments);
                if call.args.expand_final() { self.element(&flow, call) } else { flow }
            }
            "can" | "length" => self.operands(arguments),
            "zipmap" => {
                self.operands(arguments.next());
                self.any_of(arguments)
            }
            "tolist" | "toset" | "tomap" | "distinct" | "reverse" | "slice" | "sensitive"
            | "nonsensitive" | "values" | "keys" | "one" | "element" | "lookup" | "flatten" => {
                let first = self.any_of(arguments.next());
                self.operands(arguments);
                match name {
                    "one" | "element" | "lookup" => self.element(&first, call),
                    "values" => self.element(&first, call).many(),
                    "keys" if !matches!(first, Flow::Object(..)) => Flow::Plain,
                    "keys" => self.element(&first, call),
                    "flatten" => flatten(&first).many(),
                    _ => first,
                }
            }
            _ => {
                arguments.for_each(|argument| self.consume(argument));
                Flow::Plain
            }
        }
    }
}

fn flatten<'a>(flow: &Flow<'a>) -> Flow<'a> {
    if let Flow::Many(element) = flow { flatten(element) } else { flow.clone() }
}
