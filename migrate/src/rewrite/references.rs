//! Walks expressions, following our provider's objects to wherever their attributes are read.

use hcl_edit::expr::{Expression, ForExpr, FuncCall, Object, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::template::{Directive, Element, Template};

use super::paths::{Path, Purpose};
use super::walker::Walker;
use crate::analysis::flow::{Flow, Holds, StandIn};
use crate::analysis::scope::Scope;
use crate::notice::Level;
use crate::syntax::nodes::{argument, key_name, label, span, step_name};

/// How far locals are followed through other locals.
const DEEPEST_LOCAL: usize = 48;

/// What the outputs of a module hold.
pub fn outputs<'a>(scope: &Scope<'a>) -> Flow<'a> {
    Flow::record(scope.module.blocks("output").filter_map(|(source, output)| {
        Some((label(output, 0).to_owned(), Walker::new(scope, source).walk(argument(output, "value")?)))
    }))
}

fn local<'a>(scope: &Scope<'a>, name: &str) -> Flow<'a> {
    let Some((&name, &(source, value))) = scope.values.locals.get_key_value(name) else {
        return Flow::FOREIGN;
    };
    if let Some(known) = scope.local_flows.borrow().get(name) {
        return known.clone();
    }
    let depth = scope.local_depth.get();
    if depth == DEEPEST_LOCAL {
        let message = format!(
            "`local.{name}` ends a chain of over {DEEPEST_LOCAL} locals, which is not followed. If it holds \
             migrated objects, check the attribute names where the chain is read."
        );
        scope.context.report(source.notice(Level::Action, value, message));
        return Flow::FOREIGN;
    }
    // A local that refers to itself finds this entry.
    scope.local_flows.borrow_mut().insert(name, Flow::FOREIGN);
    scope.local_depth.set(depth + 1);
    let flow = Walker::new(scope, source).walk(value);
    scope.local_depth.set(depth);
    scope.local_flows.borrow_mut().insert(name, flow.clone());
    flow
}

impl<'a> Walker<'_, 'a> {
    /// Rewrites the references in an expression whose value goes where it can't be followed.
    pub fn consume(&mut self, expression: &'a Expression) {
        let flow = self.walk_alone(expression, Purpose::Value);
        self.lose(&flow, expression);
    }

    /// Like `walk`, for an expression with no operator beside it, which so needs no parentheses.
    pub fn walk_alone(&mut self, expression: &'a Expression, purpose: Purpose) -> Flow<'a> {
        match expression {
            Expression::Traversal(traversal) => self.traversal(traversal, purpose, |path| path.text.clone()),
            _ => self.walk(expression),
        }
    }

    /// Rewrites the references in an expression.
    pub fn walk(&mut self, expression: &'a Expression) -> Flow<'a> {
        match expression {
            Expression::Null(_) | Expression::Bool(_) | Expression::Number(_) | Expression::String(_) => {
                Flow::empty()
            }
            Expression::Variable(name) => self.binding(name).unwrap_or(Flow::FOREIGN),
            Expression::Traversal(traversal) => self.traversal(traversal, Purpose::Value, Path::operand),
            Expression::Parenthesis(inner) => self.walk_alone(inner.inner(), Purpose::Value),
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

    fn traversal(
        &mut self,
        traversal: &'a Traversal,
        purpose: Purpose,
        print: fn(&Path<'a>) -> String,
    ) -> Flow<'a> {
        let steps = traversal.operators.as_slice();
        for step in steps {
            if let TraversalOperator::Index(key) = step.value() {
                self.walk(key);
            }
        }
        let root = traversal.expr.as_variable();
        let (flow, taken) = match root.filter(|root| self.binding(root).is_none()) {
            Some(root) => self.root(root, traversal),
            None => (self.walk(&traversal.expr), 0),
        };
        if taken == steps.len() {
            return flow;
        }
        if flow.is_plain() {
            return Flow::FOREIGN;
        }
        let whole = span(traversal);
        let next = steps[..taken].last().map_or_else(|| span(&traversal.expr), span).end;
        let text = self.patch.text(whole.start..next);
        let head = Path {
            text,
            flow,
            purpose,
            start: whole.start,
            next,
            may_fail: root.is_none(),
            is_operation: false,
        };
        let path = self.follow(head, &steps[taken..]);
        self.patch.replace(whole, print(&path));
        path.flow
    }

    /// What the first steps of a reference name, and how many they are.
    fn root(&mut self, root: &'a str, traversal: &'a Traversal) -> (Flow<'a>, usize) {
        let steps = &traversal.operators;
        let name = |index: usize| steps.get(index).and_then(|step| step_name(step)).unwrap_or_default();
        let (address, taken) = match root {
            "local" => return (local(self.scope, name(0)), 1),
            "module" => return (self.scope.calls.get(name(0)).cloned().unwrap_or(Flow::FOREIGN), 1),
            "output" => return (self.scope.outputs.get().cloned().unwrap_or(Flow::FOREIGN), 0),
            "data" => ((true, name(0), name(1)), 2),
            "resource" => ((false, name(0), name(1)), 2),
            _ => ((false, root, name(0)), 1),
        };
        let Some(subject) = self.scope.referred_to(address) else { return (Flow::FOREIGN, 0) };
        let written = if taken == 1 { span(&traversal.expr) } else { span(&steps[0]) };
        self.patch.replace(written.clone(), self.patch.text(written).replace(address.1, subject.type_name));
        (Flow::instance(subject).repeated_by(subject.block), taken)
    }

    fn operands(&mut self, operands: impl IntoIterator<Item = &'a Expression>) -> Flow<'a> {
        operands.into_iter().for_each(|operand| drop(self.walk(operand)));
        Flow::empty()
    }

    fn any_of(&mut self, choices: impl IntoIterator<Item = &'a Expression>) -> Flow<'a> {
        let flows: Vec<_> = choices.into_iter().map(|choice| (self.walk(choice), choice)).collect();
        self.either(&flows)
    }

    fn either(&mut self, flows: &[(Flow<'a>, &'a Expression)]) -> Flow<'a> {
        flows.iter().try_fold(Flow::NEVER, |all, (flow, _)| all.or(flow)).unwrap_or_else(|| {
            flows.iter().for_each(|(flow, choice)| self.lose(flow, *choice));
            Flow::FOREIGN
        })
    }

    fn object(&mut self, object: &'a Object) -> Flow<'a> {
        if object.iter().all(|(key, _)| key_name(key).is_some()) {
            let entries = object.iter().map(|(key, value)| {
                (key_name(key).unwrap_or_default().to_owned(), self.walk_alone(value.expr(), Purpose::Value))
            });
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
        self.bound.extend(names.0.map(|key| (key, Flow::FOREIGN)).into_iter().chain([(names.1, element)]));
        let result = inside(self);
        self.bound.truncate(outer);
        result
    }

    fn for_each(&mut self, each: &'a ForExpr) -> Flow<'a> {
        let names = (each.intro.key_var.as_ref().map(|key| key.as_str()), each.intro.value_var.as_str());
        self.looping(names, &each.intro.collection_expr, |walker| {
            walker.operands(each.key_expr.iter().chain(each.cond.as_ref().map(|filter| &filter.expr)));
            let values = walker.walk_alone(&each.value_expr, Purpose::Value).many();
            if each.grouping { values.many() } else { values }
        })
    }

    fn template(&mut self, elements: &'a Template) -> Flow<'a> {
        // Only a template that is a single interpolation can be an object.
        let mut flow = Flow::empty();
        for element in elements {
            match element {
                Element::Literal(_) => {}
                Element::Interpolation(interpolation) => {
                    flow = self.walk_alone(&interpolation.expr, Purpose::Value)
                }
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
        let purpose = if name == "can" { Purpose::Existence } else { Purpose::Value };
        let flows: Vec<_> =
            call.args.iter().map(|argument| (self.walk_alone(argument, purpose), argument)).collect();
        let nth = |index: usize| flows.get(index).map_or(Flow::NEVER, |(flow, _)| flow.clone());
        let first = nth(0);
        match name {
            "try" | "coalesce" | "coalescelist" | "concat" | "merge" | "setunion" => {
                let flow = self.either(&flows);
                if call.args.expand_final() { self.element(&flow, call) } else { flow }
            }
            "can" | "length" => Flow::empty(),
            "zipmap" => nth(1),
            "tolist" | "toset" | "tomap" | "distinct" | "reverse" | "slice" | "sensitive"
            | "nonsensitive" => first,
            "element" => self.element(&first, call),
            "one" => self.element(&first, call).or_stand_in(&StandIn::empty()),
            "lookup" => {
                let found = flows.first().map(|(flow, map)| (self.element(flow, call), *map));
                self.either(&found.into_iter().chain(flows.get(2).cloned()).collect::<Vec<_>>())
            }
            "values" => self.element(&first, call).many(),
            "keys" if matches!(first.holds, Holds::Object(_)) => self.element(&first, call),
            "keys" => Flow::FOREIGN,
            "flatten" => flatten(&first).many(),
            _ => {
                flows.iter().for_each(|(flow, argument)| self.lose(flow, *argument));
                Flow::FOREIGN
            }
        }
    }
}

fn flatten<'a>(flow: &Flow<'a>) -> Flow<'a> {
    flow.element()
        .filter(|_| matches!(flow.holds, Holds::Many(_)))
        .map_or_else(|| flow.clone(), |it| flatten(&it))
}
