//! Rewrites one reference, step by step, so that it keeps its meaning.

use std::rc::Rc;

use hcl_edit::Decorated;
use hcl_edit::expr::{Traversal, TraversalOperator as Operator};
use tfsmith_model::history::{Inverse, Term, attributes_at};
use tfsmith_model::{Attribute, Conversion, Former, Loss, Origin, Shape};

use crate::Level;
use crate::flow::Flow;
use crate::lift::Lifter;
use crate::patch::Patch;
use crate::references::Walker;
use crate::scope::Subject;
use crate::source::{argument, span, step_name};

type Step = Decorated<Operator>;

/// Stands for the element of a splat. No HCL file holds it outside a string.
const ELEMENT: &str = "\0";

impl<'a> Walker<'_, 'a> {
    pub fn traversal(&mut self, traversal: &'a Traversal) -> Flow<'a> {
        let steps = traversal.operators.as_slice();
        for step in steps {
            if let Operator::Index(key) = step.value() {
                self.walk(key);
            }
        }
        let (flow, taken) = match traversal.expr.as_variable().filter(|root| self.binding(root).is_none()) {
            Some(root) => self.root(root, traversal),
            None => (self.walk(&traversal.expr), 0),
        };
        if flow.is_plain() || taken == steps.len() {
            return flow;
        }
        let whole = span(traversal);
        let head_end = steps[..taken].last().map_or_else(|| span(&traversal.expr), span).end;
        let (text, flow) =
            self.follow(self.patch.text(whole.start..head_end), head_end, flow, &steps[taken..]);
        self.patch.replace(whole, text);
        flow
    }

    /// What the first steps of a reference name, and how many they are.
    fn root(&mut self, root: &'a str, traversal: &'a Traversal) -> (Flow<'a>, usize) {
        let steps = &traversal.operators;
        let name = |index: usize| steps.get(index).and_then(|step| step_name(step)).unwrap_or_default();
        let (address, taken) = match root {
            "local" => return (self.scope.local(name(0)), 1),
            "module" => return (self.scope.calls.get(name(0)).cloned().unwrap_or_default(), 1),
            "output" => return (self.scope.outputs(), 0),
            "data" => ((true, name(0), name(1)), 2),
            "resource" => ((false, name(0), name(1)), 2),
            _ => ((false, root, name(0)), 1),
        };
        let Some(subject) = self.scope.subjects.get(&address) else { return (Flow::Plain, 0) };
        let written = if taken == 1 { span(&traversal.expr) } else { span(&steps[0]) };
        self.patch.replace(written.clone(), self.patch.text(written).replace(address.1, subject.type_name));
        (Flow::Object(subject.clone(), String::new()).repeated_by(subject.block), taken)
    }

    /// Appends `steps`, which begin at the offset `from`, to `text`.
    fn follow(
        &mut self,
        mut text: String,
        mut from: usize,
        mut flow: Flow<'a>,
        steps: &'a [Step],
    ) -> (String, Flow<'a>) {
        let mut rest = steps;
        while let [step, after @ ..] = rest {
            let written = self.patch.text(from..span(step).end);
            (from, rest) = (span(step).end, after);
            (text, flow) = match (step.value(), step_name(step), &flow) {
                (_, _, Flow::Plain) => (text + &written, Flow::Plain),
                (Operator::FullSplat(_) | Operator::AttrSplat(_), ..) => {
                    // After `.*`, a step in brackets applies to the whole list again.
                    let is_inner = |next: &&Step| {
                        matches!(step.value(), Operator::FullSplat(_))
                            || matches!(next.value(), Operator::GetAttr(_) | Operator::LegacyIndex(_))
                    };
                    let inner;
                    (inner, rest) = rest.split_at(rest.iter().take_while(is_inner).count());
                    let result = self.splat(text, &written, from, &flow, inner);
                    from = inner.last().map_or(from, |last| span(last).end);
                    result
                }
                (_, Some(name), Flow::Object(subject, path)) => {
                    self.attribute(text, &written, subject, path, name, step)
                }
                (_, Some(name), Flow::Record(entries, _)) => {
                    (text + &written, entries.get(name).cloned().unwrap_or_default())
                }
                _ => (text + &written, self.element(&flow, step)),
            };
        }
        (text, flow)
    }

    fn splat(
        &mut self,
        list: String,
        splat: &str,
        from: usize,
        flow: &Flow<'a>,
        steps: &'a [Step],
    ) -> (String, Flow<'a>) {
        let (element, as_list) =
            if let Flow::Many(element) = flow { (&**element, "") } else { (flow, "[*]") };
        let (each, result) = self.follow(ELEMENT.to_owned(), from, element.clone(), steps);
        let text = match each.strip_prefix(ELEMENT) {
            Some(path) => format!("{list}{splat}{path}"),
            None => {
                let mut name = String::from("item");
                while each.contains(&name) {
                    name.push('_');
                }
                format!("[for {name} in {list}{as_list} : {}]", each.replace(ELEMENT, &name))
            }
        };
        (text, result.many())
    }

    /// Reads the attribute that was or is called `name` from `object`.
    fn attribute(
        &mut self,
        object: String,
        written: &str,
        subject: &Rc<Subject<'a>>,
        path: &str,
        name: &str,
        step: &Step,
    ) -> (String, Flow<'a>) {
        let attribute =
            |name: &str| attributes_at(subject.schema, path).iter().find(|attribute| attribute.name == name);
        let flow = |today: &Attribute| Flow::attribute(subject, path, today.name, &today.kind);
        let history = &subject.schema.history;
        let origins: Vec<_> = match attribute(name) {
            Some(_) => {
                history.origins_since(subject.since).filter(|origin| origin.attribute == name).collect()
            }
            None => history.origins.iter().collect(),
        };
        let homes: Vec<_> = (origins.into_iter().filter(|origin| origin.parent == path))
            .filter_map(|origin| {
                Some((
                    origin,
                    origin.sources.iter().find(|former| former.name == name)?,
                    attribute(origin.attribute)?,
                ))
            })
            .collect();
        match homes[..] {
            [] => {
                let lost = history.removal(path, name).filter(|removal| match removal.loss {
                    Loss::Attribute => true,
                    Loss::Value => removal.before >= subject.since,
                    Loss::Argument | Loss::RefusedValues => false,
                });
                if let Some(removal) = lost {
                    self.tell(
                        Level::Action,
                        step,
                        format!("`{}` no longer reports `{name}`. {}", subject.schema.name, removal.advice),
                    );
                }
                (object + written, attribute(name).map(flow).unwrap_or_default())
            }
            [(origin, _, today), ..] if self.plain_only || homes.len() == 1 && origin.renames().is_some() => {
                (object + &written.replacen(name, today.name, 1), flow(today))
            }
            [(_, former, _), ..] => {
                let inverses = homes
                    .iter()
                    .filter_map(|(origin, former, today)| inverse(&object, origin, former, today));
                let text = first_of(inverses.collect(), former)
                    .or_else(|| self.as_configured(&object, subject, name));
                if text.is_none() {
                    let successors: Vec<_> =
                        homes.iter().map(|(_, _, today)| format!("`{}`", today.name)).collect();
                    self.tell(
                        Level::Action,
                        step,
                        format!(
                            "`{name}` can't be worked out from {}. Use the value that it was set to.",
                            successors.join(" and ")
                        ),
                    );
                }
                (text.unwrap_or(object + written), Flow::Plain)
            }
        }
    }

    /// The expression that a former argument was set to, if it means the same here.
    fn as_configured(&self, object: &str, subject: &Subject, name: &str) -> Option<String> {
        let value = argument(subject.block, name).filter(|_| subject.module == self.scope.index)?;
        let text =
            Lifter { scope: self.scope, patch: &Patch::new(&subject.source.text) }.lift(value).operand();
        let is_bound = ["each.", "count.", self.scope.context.provider.schema.name]
            .iter()
            .any(|word| text.contains(word));
        // Anything but a direct reference may stand for several blocks.
        let is_direct = object == "self" || object.starts_with(&format!("{}.", subject.type_name));
        (!is_bound && is_direct).then_some(text)
    }
}

fn inverse(object: &str, origin: &Origin, former: &Former, today: &Attribute) -> Option<Inverse> {
    let whole = format!("{object}.{}", today.name);
    if former.member.is_empty() {
        return origin.regrouping.is_none().then(|| former.conversion.inverse(&whole));
    }
    let is_lead = origin.sources.first().is_some_and(|first| first.member == former.member);
    let (index, conversion) = match (Shape::of(&today.kind), former.conversion) {
        (Shape::List, Conversion::One) => ("[0]", Conversion::Same),
        (Shape::List, conversion) if is_lead => ("[*]", conversion),
        (Shape::List, conversion) => ("[0]", conversion),
        (_, conversion) => ("", conversion),
    };
    Some(Inverse { can_fail: true, ..conversion.inverse(&format!("{whole}{index}.{}", former.member)) })
}

/// The first of these that has a value.
fn first_of(inverses: Vec<Inverse>, former: &Former) -> Option<String> {
    let can_fail = inverses.iter().any(|inverse| inverse.can_fail);
    let texts: Vec<_> = inverses.into_iter().map(|inverse| inverse.text).collect();
    let unset = Term::from(&former.read_as.value());
    match &texts[..] {
        [] => None,
        _ if can_fail => Some(format!("try({}, {unset})", texts.join(", "))),
        [only] => Some(only.clone()),
        _ => Some(format!("try(coalesce({}), {unset})", texts.join(", "))),
    }
}
