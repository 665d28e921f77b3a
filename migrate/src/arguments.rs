//! Rewrites the arguments of one resource or data source.

use std::collections::{BTreeMap, HashMap};

use hcl_edit::structure::{Attribute, Block};
use tfsmith_model::history::{Carrier, Surroundings, Term, child_path};
use tfsmith_model::{
    Conversion, Former, Grouping, Loss, Mode, Origin, Regrouping, Release, Removal, Schema, Value,
};

use crate::era::Evidence;
use crate::lift::{Lifter, print, rescued};
use crate::references::Walker;
use crate::scope::Scope;
use crate::source::{argument, span};
use crate::{Level, catalog};

/// Arguments that Terraform reads itself.
const META: [&str; 4] = ["count", "for_each", "provider", "depends_on"];

/// A block's arguments as they were written.
#[derive(Clone)]
struct Written<'w, 'a> {
    scope: &'w Scope<'a>,
    provider: Option<String>,
    terms: HashMap<&'a str, Term>,
}

/// Today's arguments in place of one that was written, or of none.
type Successors<'a> = BTreeMap<Option<&'a str>, Vec<(&'static str, Term)>>;

impl<'a> Walker<'_, 'a> {
    /// Rewrites the arguments, whose references have been rewritten. Returns the names that it then has.
    pub fn arguments(&mut self, block: &'a Block, schema: &Schema, since: Release) -> Vec<String> {
        let lifter = Lifter { scope: self.scope, patch: &self.patch };
        let own = || block.body.attributes().filter(|attribute| !META.contains(&attribute.key.as_str()));
        let written = Written {
            scope: self.scope,
            provider: argument(block, "provider").map(|provider| self.patch.text(span(provider))),
            terms: own().map(|attribute| (attribute.key.as_str(), lifter.lift(&attribute.value))).collect(),
        };
        let mut successors = self.successors(block, schema, since, &written);
        for attribute in own() {
            let Some(removal) = schema.history.removal("", &attribute.key) else { continue };
            if self.is_droppable(removal, attribute, &written.terms[attribute.key.as_str()]) {
                successors.insert(Some(attribute.key.as_str()), Vec::new());
            }
        }

        // A refused setting has been dealt with already.
        let is_settled =
            |name| schema.history.removal("", name).is_some_and(|it| it.loss == Loss::RefusedValues);
        let kept = written
            .terms
            .iter()
            .filter(|(name, _)| !successors.contains_key(&Some(**name)) && !is_settled(name));
        let added = successors.values().flatten().map(|(name, term)| (*name, term));
        let today: Value = kept
            .map(|(name, term)| (*name, term))
            .chain(added)
            .map(|(name, term)| (name, term.value()))
            .collect();
        if !self.source.is_override() && schema.history.releases().next().is_some() {
            self.check(block, schema, &today);
        }
        self.place(block, &written, successors, own().last());
        today.entries().keys().cloned().collect()
    }

    fn successors(
        &mut self,
        block: &'a Block,
        schema: &Schema,
        since: Release,
        written: &Written<'_, 'a>,
    ) -> Successors<'a> {
        let carrier = Carrier { schema, since, around: written };
        let is_partial = self.source.is_override();
        let mut origins: Vec<_> =
            schema.history.origins_since(since).filter(|origin| applies(origin, schema, written)).collect();
        // Exclusions read best after what they exclude from.
        origins.sort_by_key(|origin| matches!(origin.regrouping, Some(Regrouping::Others(_))));
        let mut successors = Successors::new();
        for origin in &origins {
            let mut sources: Vec<_> =
                origin.reads().filter_map(|name| block.body.get_attribute(name)).collect();
            sources.sort_by_key(|source| source.key.as_str() != origin.attribute);
            let first = sources.first().copied();
            if let Some(source) = first.filter(|first| {
                first.key.as_str() != origin.attribute && block.body.has_attribute(origin.attribute)
            }) {
                let message = format!(
                    "`{}` has become `{}`, which is set too. Delete one of them.",
                    source.key.as_str(),
                    origin.attribute
                );
                self.tell(Level::Error, source, message);
            }
            let is_joint = origin.reads().count() > 1 || !origin.unless.is_empty();
            if let Some(source) = first.filter(|_| is_partial && is_joint) {
                let message = format!(
                    "`{}` is made of several former arguments, and here only this file's count. Check it against the block that this one overrides.",
                    origin.attribute
                );
                self.tell(Level::Action, source, message);
            }
            for source in sources {
                successors.entry(Some(source.key.as_str())).or_default();
            }
            match if is_partial { carrier.stated(origin) } else { carrier.carry(origin) } {
                // In an override file, null takes away the value of the block beneath.
                Ok(Term::Scalar(Value::Null)) if !is_partial || first.is_none() || is_joint => {}
                Ok(term) => successors
                    .entry(first.map(|first| first.key.as_str()))
                    .or_default()
                    .push((origin.attribute, term)),
                Err(problem) => {
                    self.tell(Level::Error, first.map_or(&block.ident, |first| &first.key), problem)
                }
            }
        }
        for name in successors.keys().flatten() {
            let Some(attribute) = block.body.get_attribute(name) else { continue };
            self.explain(attribute, &origins, &carrier, written);
        }
        successors
    }

    /// Says so when an argument's value reaches none of today's.
    fn explain(&mut self, attribute: &Attribute, origins: &[&Origin], carrier: &Carrier, written: &Written) {
        let name = attribute.key.as_str();
        let value = &written.terms[name];
        let readers = || origins.iter().filter(|origin| origin.reads().any(|read| read == name));
        let has_value = |origin: &&&Origin| carrier.stated(origin).is_ok_and(|term| term != Term::NULL);
        let advice: String = readers()
            .filter(|origin| !origin.note.is_empty())
            .take(1)
            .map(|origin| format!(" {}", origin.note))
            .collect();
        if value.is_blank() {
            return;
        }
        let Some(winner) = readers().find(has_value) else {
            let message = format!("`{name}` is dropped, since it has no counterpart in this block.{advice}");
            return self.tell(Level::Note, attribute, message);
        };
        // Of several single values for one attribute, only the first counts.
        let mut alone = written.clone();
        alone.terms.remove(name);
        let is_single = |former: &Former| former.member.is_empty() && former.conversion != Conversion::One;
        let is_rival = winner.sources.iter().all(is_single);
        if is_rival
            && winner.sources.len() > 1
            && (Carrier { around: &alone, ..*carrier }).stated(winner) == carrier.stated(winner)
        {
            let message = format!(
                "`{name} = {value}` is dropped, since another argument fills `{}`. Check that it is the one you want.",
                winner.attribute
            );
            self.tell(Level::Action, attribute, message);
        }
    }

    /// Whether a removed argument can go without a person's say. One that can't stays, so Terraform refuses it.
    fn is_droppable(&mut self, removal: &Removal, attribute: &Attribute, value: &Term) -> bool {
        if !matches!(removal.loss, Loss::Attribute | Loss::Argument) {
            return false;
        }
        let harmless = removal.harmless.iter().any(|harmless| harmless.value() == value.value());
        let droppable = removal.inert || harmless || value.is_blank();
        let Removal { name, advice, .. } = removal;
        match droppable {
            true => self.tell(Level::Note, attribute, format!("`{name}` had no effect here and is dropped.")),
            false => self.tell(Level::Action, attribute, format!("`{name}` can no longer be set. {advice}")),
        }
        droppable
    }

    /// Lists what the provider would refuse in the block as it will be.
    fn check(&mut self, block: &Block, schema: &Schema, today: &Value) {
        let problems = refusals(schema.attributes, "", today);
        let broken = schema.rules.iter().filter(|rule| rule.broken_when.holds(today));
        for problem in problems.into_iter().chain(broken.map(|rule| rule.message.to_owned())) {
            self.tell(Level::Action, block, problem);
        }
    }

    fn place(
        &mut self,
        block: &'a Block,
        written: &Written,
        mut successors: Successors<'a>,
        last: Option<&'a Attribute>,
    ) {
        let whole = span(block);
        let last = last.or_else(|| block.body.attributes().last());
        let is_one_line = block.body.prefer_oneline();
        let indent = match last.filter(|_| !is_one_line) {
            Some(last) => self.patch.indent(span(last).start).to_owned(),
            None => format!("{}  ", self.patch.indent(whole.start)),
        };
        let line = format!("\n{indent}");
        let added = successors.remove(&None).unwrap_or_default();
        let added: String = added.iter().map(|(name, term)| format!("{line}{name} = {term}")).collect();

        for (name, successors) in successors {
            let Some(attribute) = name.and_then(|name| block.body.get_attribute(name)) else { continue };
            match &successors[..] {
                [] if is_one_line => self.patch.replace(span(attribute), String::new()),
                [] => self.patch.delete(span(attribute)),
                [(today, term)] if Some(term) == written.terms.get(attribute.key.as_str()) => {
                    self.patch.replace(span(&attribute.key), (*today).to_owned());
                }
                _ => {
                    let print = |(name, term): &(_, Term)| {
                        format!("{name} = {}", print(term, Some(&attribute.value), &self.patch, &indent))
                    };
                    let text = successors.iter().map(print).collect::<Vec<_>>().join(&line);
                    let comments = rescued(&self.patch.text(span(attribute)), &text, &indent);
                    self.patch.replace(span(attribute), comments + &text);
                }
            }
        }

        let header_end = block.labels.last().map_or(whole.start, |label| span(label).end);
        let opening = header_end + self.patch.original[header_end..].find('{').unwrap_or(0) + 1;
        if is_one_line {
            let inner = self.patch.text(opening..whole.end - 1);
            if !added.is_empty()
                || inner.contains('\n') && !self.patch.original[opening..whole.end].contains('\n')
            {
                let first = if inner.trim().is_empty() { String::new() } else { line + inner.trim() };
                self.patch.replace(
                    opening..whole.end - 1,
                    format!("{first}{added}\n{}", self.patch.indent(whole.start)),
                );
            } else if inner.trim().is_empty() && last.is_some() {
                self.patch.replace(opening..whole.end - 1, String::new());
            }
        } else if !added.is_empty() {
            // At the start of the next line, which stays whatever becomes of the last argument.
            let next_line = self.patch.line_end(last.map_or(opening, |last| span(last).end)) + 1;
            self.patch.insert(next_line, &format!("{}\n", &added[1..]));
        }
    }
}

fn refusals(attributes: &[tfsmith_model::Attribute], parent: &str, object: &Value) -> Vec<String> {
    let mut problems = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.is_settable()) {
        let (path, value) = (child_path(parent, attribute.name), &object[attribute.name]);
        if !value.is_null() {
            let broken = attribute.checks.iter().filter(|check| !check.allows(value));
            problems.extend(broken.map(|check| format!("`{path}` must now {check}.")));
        } else if attribute.mode == Mode::Required {
            problems.push(format!("`{path}` is now required. Set it to the value that the object has."));
        }
        let objects = value.items().iter().chain([value]).filter(|object| !object.entries().is_empty());
        problems.extend(objects.flat_map(|object| refusals(attribute.kind.members(), &path, object)));
    }
    problems
}

/// Whether an origin has anything to do in a block that may have been half migrated by hand.
fn applies(origin: &Origin, schema: &Schema, written: &Written) -> bool {
    let own = origin.sources.iter().find(|former| former.name == origin.attribute);
    let is_done = match (own, written.terms.get(origin.attribute)) {
        (Some(former), Some(value)) => Evidence::of_value(schema, origin, former, value).needs.is_some(),
        (None, Some(_)) => origin.reads().all(|name| !written.terms.contains_key(name)),
        (_, None) => false,
    };
    origin.parent.is_empty()
        && !is_done
        && schema.attribute(origin.attribute).is_some_and(|today| today.is_settable())
}

impl Surroundings for Written<'_, '_> {
    fn former(&self, name: &str) -> Term {
        self.terms.get(name).cloned().unwrap_or(Term::NULL)
    }

    fn catalog(&self, catalog: &Grouping) -> Result<Option<Value>, String> {
        self.scope.context.catalogs.read(catalog)
    }

    fn catalog_code(&self, catalog: &Grouping) -> Option<String> {
        Some(catalog::declare(self.scope, catalog, self.provider.as_deref()))
    }
}
