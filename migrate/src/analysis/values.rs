//! What can be told about the values of a module's expressions, from its variables and its locals.
//!
//! A variable is taken never to be null unless the project is seen to make it so: by its default, a
//! `.tfvars` file, a test or a module call. If a null comes after all, Terraform stops with an error.

use std::collections::HashMap;

use hcl_edit::expr::{BinaryOperator, Expression, FuncCall, TraversalOperator};
use hcl_edit::structure::Block;
use hcl_edit::template::Element;
use tfsmith_model::history::{Blankness, Facts, Term};
use tfsmith_model::{Shape, Value};

use super::types::Declared;
use super::validation;
use crate::project::module::Module;
use crate::project::tree::Project;
use crate::syntax::nodes::{argument, label, literal, name_under, reference, step_name};
use crate::syntax::source::Source;

/// How far expressions are followed through each other and through locals.
const DEEPEST: usize = 8;

#[derive(Default)]
pub struct Values<'a> {
    variables: HashMap<&'a str, Variable<'a>>,
    pub locals: HashMap<&'a str, (&'a Source, &'a Expression)>,
}

struct Variable<'a> {
    kind: Option<Declared<'a>>,
    facts: Facts,
    /// The values that the project gives it. Unknown stands for any other, as that of a `-var` flag.
    seen: Vec<Value>,
}

/// One value that is given to a variable.
struct Given {
    facts: Facts,
    seen: Vec<Value>,
}

impl Given {
    fn value(value: Value) -> Self {
        let facts = if value.is_known() { Term::from(&value).facts() } else { Facts::UNKNOWN };
        Self { facts, seen: vec![value] }
    }
}

/// The values of each module of a project.
pub fn of_modules(project: &Project) -> Vec<Values<'_>> {
    let mut given: Vec<HashMap<String, Vec<Given>>> = project.modules.iter().map(given_by_files).collect();
    let mut all = Vec::new();
    // Callers first.
    for (index, module) in project.modules.iter().enumerate().rev() {
        let values = Values::new(module, &given[index], project.is_shared(module));
        for (name, child) in &module.calls {
            let calls: Vec<_> = module.blocks("module").filter(|(_, call)| label(call, 0) == name).collect();
            for (_, variable) in project.modules[*child].blocks("variable") {
                let name = label(variable, 0);
                let passed =
                    calls.iter().filter_map(|(_, call)| Some((argument(call, name)?, *call))).next_back();
                let value = match passed {
                    Some((value, call)) => {
                        Given { facts: values.facts(value, call), seen: values.seen(value) }
                    }
                    // The call is in a JSON file.
                    None if calls.is_empty() => Given::value(Value::Unknown),
                    None => Given::value(
                        argument(variable, "default").and_then(literal).unwrap_or(Value::Unknown),
                    ),
                };
                given[*child].entry(name.to_owned()).or_default().push(value);
            }
        }
        all.push(values);
    }
    all.reverse();
    all
}

fn given_by_files(module: &Module) -> HashMap<String, Vec<Given>> {
    let tests = module.tests.iter().map(|test| &test.body);
    let bodies = tests.flat_map(|test| test.get_blocks("run").map(|run| &run.body).chain([test]));
    let in_tests =
        bodies.flat_map(|body| body.get_blocks("variables")).flat_map(|block| block.body.attributes());
    let in_tests = in_tests.filter_map(|it| Some((it.key.as_str().to_owned(), literal(&it.value)?)));
    let in_files = if module.is_root { module.all_inputs() } else { Vec::new() };
    let mut given: HashMap<_, Vec<_>> = HashMap::new();
    for (name, value) in in_tests.chain(in_files) {
        given.entry(name).or_default().push(Given::value(value));
    }
    given
}

impl<'a> Values<'a> {
    /// A shared module has callers that are not in sight, and those may pass anything.
    fn new(module: &'a Module, given: &HashMap<String, Vec<Given>>, is_shared: bool) -> Self {
        let mut declarations: HashMap<_, Vec<_>> = HashMap::new();
        module
            .blocks("variable")
            .for_each(|(_, block)| declarations.entry(label(block, 0)).or_default().push(block));
        let variable = |(name, blocks): (&'a str, Vec<&'a Block>)| {
            let setting = |setting| blocks.iter().rev().find_map(|block| argument(block, setting));
            let given = given.get(name).map_or(&[][..], Vec::as_slice);
            let default =
                setting("default").map(|value| Given::value(literal(value).unwrap_or(Value::Unknown)));
            let mut seen: Vec<_> = given.iter().flat_map(|it| it.seen.clone()).collect();
            if module.is_root || is_shared || given.is_empty() {
                seen.extend(default.iter().flat_map(|it| it.seen.clone()).chain([Value::Unknown]));
            }
            seen.dedup();

            let sources = || given.iter().chain(&default).map(|it| &it.facts);
            let is_nullable = setting("nullable").and_then(Expression::as_bool) != Some(false);
            let kind = setting("type").map(Declared);
            let facts = Facts {
                may_be_null: is_nullable && (is_shared || sources().any(|facts| facts.may_be_null)),
                blank: sources().map(|facts| facts.blank).fold(Blankness::Possible, Ord::max),
                ..kind.map_or(Facts::UNKNOWN, Declared::facts)
            };
            let validations = blocks.iter().flat_map(|block| block.body.get_blocks("validation"));
            let conditions = validations.filter_map(|validation| argument(validation, "condition"));
            let facts = conditions.fold(facts, |facts, condition| validation::narrow(facts, name, condition));
            (name, Variable { kind, facts, seen })
        };
        let locals = module.blocks("locals").flat_map(|(source, block)| {
            block.body.attributes().map(move |local| (local.key.as_str(), (source, &local.value)))
        });
        Self { variables: declarations.into_iter().map(variable).collect(), locals: locals.collect() }
    }

    /// The values that an expression is seen to have. Unknown stands for any other.
    pub fn seen(&self, expression: &Expression) -> Vec<Value> {
        self.seen_within(expression, DEEPEST)
    }

    fn seen_within(&self, expression: &Expression, depth: usize) -> Vec<Value> {
        let inner = |inner| self.seen_within(inner, depth - 1);
        let seen = match expression {
            _ if depth == 0 => None,
            Expression::Parenthesis(it) => Some(inner(it.inner())),
            Expression::Conditional(it) => Some([inner(&it.true_expr), inner(&it.false_expr)].concat()),
            Expression::Traversal(_) => match name_under("var", expression) {
                Some(name) => self.variables.get(name).map(|variable| variable.seen.clone()),
                None => self.local(expression).map(inner),
            },
            _ => literal(expression).map(|value| vec![value]),
        };
        seen.unwrap_or_else(|| vec![Value::Unknown])
    }

    fn local(&self, expression: &Expression) -> Option<&'a Expression> {
        Some(self.locals.get(name_under("local", expression)?)?.1)
    }

    /// About an expression that stands in `block`.
    pub fn facts(&self, expression: &Expression, block: &Block) -> Facts {
        self.facts_within(expression, block, DEEPEST)
    }

    fn facts_within(&self, expression: &Expression, block: &Block, depth: usize) -> Facts {
        let of = |inner: &Expression| self.facts_within(inner, block, depth - 1);
        let set = |shape| Facts { shape: Some(shape), ..Facts::SET };
        let never_null = |shape| Facts { blank: Blankness::Possible, ..set(shape) };
        let has_text = |part: &Element| part.as_literal().is_some_and(|text| !text.is_empty());
        if let Some(value) = literal(expression) {
            return Term::from(&value).facts();
        }
        match expression {
            _ if depth == 0 => Facts::UNKNOWN,
            Expression::Array(items) => {
                let holds_text = items.iter().all(|item| of(item).shape == Some(Shape::Text));
                Facts { holds_text, ..set(Shape::List) }
            }
            Expression::Object(_) => set(Shape::Map),
            Expression::ForExpr(each) if each.key_expr.is_some() => never_null(Shape::Map),
            Expression::ForExpr(_) => never_null(Shape::List),
            Expression::StringTemplate(parts) if parts.iter().any(has_text) => set(Shape::Text),
            Expression::StringTemplate(parts) if parts.len() > 1 => never_null(Shape::Text),
            Expression::HeredocTemplate(_) => set(Shape::Text),
            Expression::Parenthesis(inner) => of(inner.inner()),
            Expression::Conditional(choice) => of(&choice.true_expr).or(of(&choice.false_expr)),
            Expression::BinaryOp(operation) if is_arithmetic(*operation.operator.value()) => {
                never_null(Shape::Number)
            }
            Expression::BinaryOp(_) | Expression::UnaryOp(_) => {
                Facts { may_be_null: false, ..Facts::UNKNOWN }
            }
            Expression::FuncCall(call) => of_call(call, of),
            _ => self.local(expression).map_or_else(|| self.of_reference(expression, block), of),
        }
    }

    fn of_reference(&self, expression: &Expression, block: &Block) -> Facts {
        if let Some(variable) = name_under("var", expression).and_then(|name| self.variables.get(name)) {
            return variable.facts.clone();
        }
        if is_key(expression) || name_under("each", expression) == Some("key") {
            return Facts::SET;
        }
        self.declared(expression, argument(block, "for_each")).map_or(Facts::UNKNOWN, Declared::facts)
    }

    /// The type of a part of a variable, or of `each.value` where `instances` is one.
    fn declared(&self, expression: &Expression, instances: Option<&Expression>) -> Option<Declared<'a>> {
        let (root, [first, steps @ ..]) = reference(expression)? else { return None };
        let kind = match (root, step_name(first)?) {
            ("var", name) => self.variables.get(name)?.kind?,
            ("each", "value") => self.declared(instances?, None)?.element()?,
            _ => return None,
        };
        steps.iter().try_fold(kind, |kind, step| kind.step(step))
    }
}

fn is_arithmetic(operator: BinaryOperator) -> bool {
    use BinaryOperator::{Div, Minus, Mod, Mul, Plus};
    matches!(operator, Plus | Minus | Mul | Div | Mod)
}

/// For the Terraform functions that never return null.
fn of_call(call: &FuncCall, of: impl Fn(&Expression) -> Facts) -> Facts {
    let never_null = |shape| Facts { shape, may_be_null: false, ..Facts::UNKNOWN };
    let joined = |shape| {
        let parts: Vec<_> = call.args.iter().map(&of).collect();
        let is_spelled_out = !call.args.expand_final();
        let has_element = is_spelled_out && parts.iter().any(|part| !part.may_be_unset());
        Facts {
            blank: if has_element { Blankness::Never } else { Blankness::Possible },
            holds_text: is_spelled_out && parts.iter().all(|part| part.holds_text),
            ..never_null(Some(shape))
        }
    };
    match if call.name.is_namespaced() { "" } else { call.name.name.as_str() } {
        "jsonencode" => never_null(Some(Shape::Text)).when_set(),
        "join" | "format" | "trimspace" | "lower" | "upper" | "replace" | "file" => {
            never_null(Some(Shape::Text))
        }
        "split" | "compact" | "formatlist" | "sort" | "keys" => {
            Facts { holds_text: true, ..never_null(Some(Shape::List)) }
        }
        "concat" | "distinct" => joined(Shape::List),
        "merge" => joined(Shape::Map),
        "flatten" => never_null(Some(Shape::List)),
        "zipmap" => never_null(Some(Shape::Map)),
        "coalesce" => never_null(None),
        _ => Facts::UNKNOWN,
    }
}

/// Whether it is the id of a managed resource, which is never unset.
fn is_key(expression: &Expression) -> bool {
    let Some((root, steps @ [_, .., last])) = reference(expression) else { return false };
    let is_splat = |step: &TraversalOperator| {
        matches!(step, TraversalOperator::FullSplat(_) | TraversalOperator::AttrSplat(_))
    };
    root.contains('_') && step_name(last) == Some("id") && !steps.iter().any(|step| is_splat(step))
}
