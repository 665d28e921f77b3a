//! Rewrites the steps of one reference, so that it keeps its meaning.

use hcl_edit::Decorated;
use hcl_edit::expr::TraversalOperator as Operator;
use tfsmith_model::history::{Access, Fate, Successor, attribute_at, fate};

use super::fidelity;
use super::inverse::{Inverse, inverse, surrounds};
use super::walker::Walker;
use crate::analysis::flow::{Flow, Holds, Objects, StandIn};
use crate::analysis::lift::Lifter;
use crate::notice::Level;
use crate::project::constraint::TODAY;
use crate::syntax::nodes::{
    argument, is_plain_reference, is_repeated, label, literal, name_under, span, step_name, unused_name,
};
use crate::syntax::patch::Patch;

type Step = Decorated<Operator>;

/// A reference that is longer than this once it is converted reads better as a local.
const LONGEST_REFERENCE: usize = 72;

/// What is wanted of a reference.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Value,
    /// Whether it can be read at all, as in `can(...)`.
    Existence,
    /// Its address, as in `replace_triggered_by`, where Terraform takes no other expression.
    Address,
}

/// A reference as far as it has been rewritten.
pub struct Path<'a> {
    pub text: String,
    pub flow: Flow<'a>,
    pub purpose: Purpose,
    /// Where the whole reference begins in the file, and where its next step does.
    pub start: usize,
    pub next: usize,
    /// Reading this far may fail, as at the index of an instance that doesn't exist.
    pub may_fail: bool,
    /// The text needs parentheses beside an operator, or before a further step.
    pub is_operation: bool,
}

impl Path<'_> {
    pub fn operand(&self) -> String {
        if self.is_operation { format!("({})", self.text) } else { self.text.clone() }
    }

    fn push(&mut self, step: &str) {
        self.text = self.operand() + step;
        self.is_operation = false;
    }

    fn may_be_missing(&self) -> bool {
        self.may_fail || self.flow.stand_in != StandIn::None
    }
}

impl<'a> Walker<'_, 'a> {
    pub fn follow(&mut self, mut path: Path<'a>, steps: &'a [Step]) -> Path<'a> {
        let mut rest = steps;
        while let [step, after @ ..] = rest {
            let written = self.patch.text(path.next..span(step).end);
            path.next = span(step).end;
            rest = after;
            match (step.value(), step_name(step), path.flow.holds.clone()) {
                (_, _, Holds::Nothing) => {
                    path.push(&written);
                    path.flow = Flow::FOREIGN;
                }
                (Operator::FullSplat(_) | Operator::AttrSplat(_), ..) => {
                    // After `.*`, a step in brackets applies to the whole list again.
                    let is_inner = |next: &&Step| {
                        matches!(step.value(), Operator::FullSplat(_))
                            || matches!(next.value(), Operator::GetAttr(_) | Operator::LegacyIndex(_))
                    };
                    let inner;
                    (inner, rest) = rest.split_at(rest.iter().take_while(is_inner).count());
                    self.splat(&mut path, &written, inner);
                }
                (_, Some(name), Holds::Object(objects)) => {
                    let is_name_enough = path.purpose == Purpose::Address
                        || path.purpose == Purpose::Existence && rest.is_empty();
                    self.attribute(
                        &mut path,
                        &Read { objects: &objects, name, step, written: &written, is_name_enough },
                    );
                }
                (_, Some(name), Holds::Record(..)) => {
                    path.push(&written);
                    path.may_fail = path.may_be_missing();
                    path.flow = path.flow.entry(name);
                }
                _ => {
                    path.push(&written);
                    path.may_fail = true;
                    path.flow = self.element(&path.flow, step);
                }
            }
        }
        path
    }

    fn splat(&mut self, path: &mut Path<'a>, splat: &str, steps: &'a [Step]) {
        let (element, as_list) = match path.flow.holds {
            Holds::Many(_) => (path.flow.element().unwrap_or(Flow::FOREIGN), ""),
            _ => (path.flow.clone(), "[*]"),
        };
        let end = steps.last().map_or(path.next, |last| span(last).end);
        let name = unused_name("item", &self.source.text[path.start..end]);
        let each = Path { text: name.clone(), flow: element, may_fail: false, is_operation: false, ..*path };
        let each = self.follow(each, steps);
        match each.text.strip_prefix(&name).filter(|_| !each.is_operation) {
            Some(steps) => path.push(&format!("{splat}{steps}")),
            None => path.text = format!("[for {name} in {}{as_list} : {}]", path.operand(), each.text),
        }
        (path.next, path.may_fail, path.is_operation) = (end, true, false);
        path.flow = each.flow.many();
    }

    fn attribute(&mut self, path: &mut Path<'a>, read: &Read<'_, 'a>) {
        let Read { objects, name, step, written, .. } = *read;
        let subject = objects.first();
        let fate = self.fate_of(path, read);
        let object = path.operand();
        let has_stand_in = path.flow.stand_in.may_have(name);
        let today = match &fate {
            Fate::Renamed(only) => Some(only.attribute),
            Fate::Reshaped(all) if read.is_name_enough => Some(all[0].attribute),
            Fate::Reshaped(_) => None,
            Fate::Unchanged | Fate::Lost(_) => attribute_at(subject.schema, &objects.path, name),
        };
        let flow = today.map_or(Flow::FOREIGN, |today| path.flow.attribute(name, today));
        let renamed = today.map(|today| Inverse {
            text: format!("{object}{}", written.replacen(name, today.name, 1)),
            is_operation: false,
        });
        let converted = match fate.successors() {
            [] => renamed,
            _ if read.is_name_enough => renamed,
            successors => self.former_value(path, read, successors, renamed),
        };
        if let Fate::Lost(removal) = fate {
            let message = format!("`{}` no longer reports `{name}`. {}", subject.schema.name, removal.advice);
            self.tell(Level::Action, step, message);
        }

        path.may_fail = path.may_be_missing();
        path.flow = flow;
        path.push(written);
        let Some(converted) = converted.filter(|converted| converted.text != path.text) else { return };
        if !has_stand_in {
            (path.text, path.is_operation) = (converted.text, converted.is_operation);
        } else if attribute_at(subject.schema, &objects.path, name).is_none() {
            // Only the stand-in still has the former name.
            path.text = format!("try({}, {})", path.text, converted.text);
        } else {
            let message = format!(
                "This reads `{name}` either from a `{}`, where its type has changed, or from some other value, where \
                 it hasn't. Give both today's type, and read it as that.",
                subject.type_name
            );
            self.tell(Level::Action, step, message);
        }
    }

    /// What became of the name, as of the release that this very reference was written for.
    fn fate_of(&mut self, path: &Path, read: &Read) -> Fate {
        let subject = read.objects.first();
        let since = |release| fate(subject.schema, &read.objects.path, read.name, release, Access::Read);
        let oldest = since((0, 0));
        let is_ambiguous = matches!((&oldest, since(TODAY)), (Fate::Reshaped(_), Fate::Unchanged));
        if !is_ambiguous || !self.scope.shares(subject) {
            return since(self.since(subject));
        }
        let (before, after) = (&self.source.text[..path.start], &self.source.text[path.next..]);
        let mut conversions = oldest.successors().iter().filter_map(|it| Some(it.former?.conversion));
        if conversions.any(|conversion| surrounds(conversion, before, after)) {
            return Fate::Unchanged;
        }
        if self.scope.age.of_references.is_none() && subject.since == TODAY && !read.is_name_enough {
            let message = format!(
                "`{}` has changed its type, and nothing tells which release this was written for. Pin `{}` to that \
                 release in a `required_providers` block of this module's own, and run this again.",
                read.name, self.scope.context.provider.source
            );
            self.tell(Level::Action, read.step, message);
        }
        since(self.since(subject))
    }

    /// An expression with the value that the attribute had. `renamed` is that, if only its name has changed.
    fn former_value(
        &mut self,
        path: &Path,
        read: &Read<'_, 'a>,
        successors: &[Successor],
        renamed: Option<Inverse>,
    ) -> Option<Inverse> {
        let Read { objects, name, step, .. } = *read;
        let fidelity = fidelity::of(self.scope.context, &objects.subjects, name, successors);
        let inverse =
            renamed.or_else(|| inverse(&path.operand(), path.may_be_missing(), successors, &fidelity.hints));
        if inverse.is_some() && fidelity.difference.is_none() {
            return inverse.map(|inverse| self.shortened(path, read, inverse));
        }
        if let Some(text) = self.as_configured(path, read) {
            return Some(Inverse { text, is_operation: false });
        }
        let message = match fidelity.difference.filter(|_| inverse.is_some()) {
            Some(how) => format!("`{name}` now reads {how}. Check what uses it."),
            None => {
                let names: Vec<_> = successors.iter().map(|it| format!("`{}`", it.attribute.name)).collect();
                format!(
                    "`{name}` can't be worked out from {}. Use the value that it was set to.",
                    names.join(" and ")
                )
            }
        };
        self.tell(Level::Action, step, message);
        inverse
    }

    /// The expression that a former argument was set to, if it means the same here.
    fn as_configured(&self, path: &Path, read: &Read) -> Option<String> {
        let [subject] = &read.objects.subjects[..] else { return None };
        let is_own = subject.module == self.scope.index && subject.since != TODAY && !subject.is_overridden;
        let value = argument(subject.block, read.name).filter(|_| is_own && !path.may_be_missing())?;
        let is_named = ["var", "local"].iter().any(|root| name_under(root, value).is_some());
        let lifter = Lifter {
            values: self.scope.values,
            patch: &Patch::new(&subject.source.text),
            block: subject.block,
        };
        (is_named || literal(value).is_some()).then(|| lifter.lift(value).operand())
    }

    /// A long inverse as a local, if it can't fail and means the same outside this block.
    fn shortened(&self, path: &Path, read: &Read, inverse: Inverse) -> Inverse {
        let subject = read.objects.first();
        let name = label(subject.block, 1);
        let prefix = if subject.block.has_ident("data") { "data." } else { "" };
        let is_direct =
            !is_repeated(subject.block) && path.text == format!("{prefix}{}.{name}", subject.type_name);
        // Only its own block can see a check's data source, and a test file has no locals.
        let is_elsewhere =
            self.block.is_some_and(|block| !std::ptr::eq(block, subject.block) && !block.has_ident("check"));
        let has_room = is_elsewhere && !self.source.is_override() && !self.source.is_test();
        if inverse.text.len() <= LONGEST_REFERENCE
            || is_plain_reference(&inverse.text)
            || !is_direct
            || !has_room
        {
            return inverse;
        }
        let comment = format!("What `{}` of `{name}` used to read as.", read.name);
        let text = self.locals.add(&format!("{name}_former_{}", read.name), comment, &inverse.text);
        Inverse { text, is_operation: false }
    }
}

/// One step that reads an attribute from our objects.
struct Read<'r, 'a> {
    objects: &'r Objects<'a>,
    name: &'r str,
    step: &'r Step,
    /// The text of the step, such as `.name` or `["name"]`.
    written: &'r str,
    /// Today's name will do, whatever the form of its value.
    is_name_enough: bool,
}
