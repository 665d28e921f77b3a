//! Rewrites the arguments of one resource or data source.

use std::collections::BTreeMap;

use hcl_edit::structure::{Attribute, Block};
use tfsmith_model::history::{Access, Fate, Term, fate};
use tfsmith_model::{Conversion, Former, Origin, Regrouping, Release, Removal, Schema};

use super::locals::NewLocals;
use super::namer::Namer;
use super::print::{print, rescued};
use super::successors::Written;
use super::walker::Walker;
use crate::analysis::lift::{Lifter, own_arguments};
use crate::notice::Level;
use crate::syntax::nodes::{address, argument, is_plain_reference, span};

/// What becomes of the arguments that were written, by their names. Those that stay have no entry.
#[derive(Default)]
struct Changes<'a> {
    /// Today's arguments in place of one. With none, it is deleted.
    replaced: BTreeMap<&'a str, Vec<(&'static str, Term)>>,
    /// Today's arguments that only spell out what used to be implied.
    added: Vec<(&'static str, Term)>,
    /// For a deleted argument whose value lives on, the argument in whose place it does.
    merged_into: BTreeMap<&'a str, &'a str>,
}

impl<'a> Walker<'_, 'a> {
    /// Rewrites the arguments, whose references have been rewritten. Returns the names that it then has.
    pub fn arguments(&mut self, block: &'a Block, schema: &Schema, since: Release) -> Vec<String> {
        let scope = self.scope;
        let is_partial = self.source.is_override();
        let is_whole = !is_partial && !scope.subjects.get(&address(block)).is_some_and(|it| it.is_overridden);
        let terms = Lifter { values: scope.values, patch: &self.patch, block }.arguments();
        // Trials must leave no local behind, so they get their own.
        let (locals, scratch) = (std::mem::take(&mut self.locals), NewLocals::default());
        let mut trial = Written {
            schema,
            since,
            terms: terms.clone(),
            is_partial,
            catalogs: &scope.context.catalogs,
            provider: argument(block, "provider").map(|provider| self.patch.text(span(provider))),
            locals: &scratch,
            namer: None,
        };
        let (mut namer, trial_namer) =
            (Namer::new(&locals, block, &self.patch), Namer::new(&scratch, block, &self.patch));
        namer.fragile = trial.drop_needless_guards(is_whole);
        let expressions = terms.values().flat_map(Term::expressions);
        namer.fragile.extend(expressions.filter(|text| !is_variable_or_local(text)).map(str::to_owned));
        trial.namer = is_whole.then_some(&trial_namer);

        let mut written = Written { locals: &locals, namer: is_whole.then_some(&namer), ..trial.clone() };
        written.name_inputs(&trial);
        let changes = self.changes(block, &written);
        if is_whole && schema.history.releases().next().is_some() {
            trial.refusals().into_iter().for_each(|problem| self.tell(Level::Action, block, problem));
        }
        let names = trial.today().entries().keys().cloned().collect();
        if let Some((attribute, text)) = namer.into_instances() {
            self.patch.replace(span(&attribute.value), text);
        }
        self.place(block, &terms, changes, &locals.values());
        self.locals = locals;
        names
    }

    fn changes(&mut self, block: &'a Block, written: &Written) -> Changes<'a> {
        let origins = written.origins();
        let mut changes = Changes::default();
        for origin in &origins {
            let is_blank = |source: &Attribute| written.terms[source.key.as_str()].is_blank();
            let mut sources: Vec<_> =
                origin.reads().filter_map(|name| block.body.get_attribute(name)).collect();
            sources.sort_by_key(|source| (is_blank(source), source.key.as_str() != origin.attribute));
            let first = sources.first().copied();
            let is_joint = origin.reads().count() > 1 || !origin.unless.is_empty();
            if let Some(first) = first {
                self.check_place(block, first, origin, written.is_partial && is_joint);
            }
            for source in &sources {
                changes.replaced.entry(source.key.as_str()).or_default();
            }
            // In an override file, null takes away the value of the block beneath.
            let null_counts = written.is_partial && first.is_some() && !is_joint;
            let term = match written.convert(origin) {
                Ok(term) if term == Term::NULL && !null_counts => continue,
                Ok(term) => written.name_result(origin, term),
                Err(problem) => {
                    self.tell(Level::Error, first.map_or(&block.ident, |first| &first.key), problem);
                    continue;
                }
            };
            let Some(place) = first.map(|first| first.key.as_str()) else {
                changes.added.push((origin.attribute, term));
                continue;
            };
            changes.replaced.entry(place).or_default().push((origin.attribute, term));
            let merged = sources[1..].iter().filter(|source| !is_blank(source));
            changes.merged_into.extend(merged.map(|source| (source.key.as_str(), place)));
        }
        for attribute in own_arguments(block) {
            let name = attribute.key.as_str();
            if changes.replaced.contains_key(name) {
                self.explain(attribute, &origins, written);
            } else if let Fate::Lost(removal) = fate(written.schema, "", name, written.since, Access::Set)
                && self.is_droppable(removal, attribute, &written.terms[name])
            {
                changes.replaced.insert(name, Vec::new());
            }
        }
        changes
    }

    /// Objects if today's argument can't simply take the place of `source`.
    fn check_place(&mut self, block: &Block, source: &Attribute, origin: &Origin, is_incomplete: bool) {
        let (name, today) = (source.key.as_str(), origin.attribute);
        if block.body.has_attribute(today) && origin.reads().all(|read| read != today) {
            let message = format!("`{name}` has become `{today}`, which is set too. Delete one of them.");
            self.tell(Level::Error, source, message);
        }
        if is_incomplete {
            let message = format!(
                "`{today}` is made of several former arguments, and here only this file's count. Check it against \
                 the block that this one overrides."
            );
            self.tell(Level::Action, source, message);
        }
    }

    /// Says so when an argument's value, or the order in it, reaches none of today's.
    fn explain(&mut self, attribute: &Attribute, origins: &[&Origin], written: &Written) {
        let name = attribute.key.as_str();
        let value = &written.terms[name];
        if value.is_blank() {
            return;
        }
        let stated = |written: &Written, origin| written.converter().stated(origin);
        let readers = || origins.iter().copied().filter(|origin| origin.reads().any(|read| read == name));
        let Some(winner) =
            readers().find(|origin| stated(written, origin).is_ok_and(|term| term != Term::NULL))
        else {
            let advice =
                readers().map(|origin| origin.note).find(|note| !note.is_empty()).unwrap_or_default();
            let message = format!("`{name}` is dropped, since it has no counterpart in this block. {advice}");
            return self.tell(Level::Note, attribute, message.trim_end().to_owned());
        };
        let today = winner.attribute;
        let is_single = |list: &&Term| list.value().is_known() && list.value().items().len() < 2;
        let is_list =
            winner.sources.iter().any(|former| former.name == name && former.conversion != Conversion::One);
        if matches!(winner.regrouping, Some(Regrouping::Groups(_)))
            && is_list
            && !value.outcomes().iter().all(is_single)
        {
            let message = format!(
                "The order of `{name}` is lost, since `{today}` states no preference among its entries."
            );
            self.tell(Level::Note, attribute, message);
        }
        // Of several single values for one attribute, only the first counts.
        let is_rival = |former: &Former| former.member.is_empty() && former.conversion != Conversion::One;
        let mut without = written.clone();
        without.terms.remove(name);
        if winner.sources.len() > 1
            && winner.sources.iter().all(is_rival)
            && stated(&without, winner) == stated(written, winner)
        {
            let message = format!(
                "`{name} = {value}` is dropped, since another argument fills `{today}`. Check that it is the one you want."
            );
            self.tell(Level::Action, attribute, message);
        }
    }

    /// Whether a removed argument can go without a person's say. One that can't stays, so Terraform refuses it.
    fn is_droppable(&mut self, removal: &Removal, attribute: &Attribute, value: &Term) -> bool {
        let harmless = removal.harmless.iter().any(|harmless| harmless.value() == value.value());
        let droppable = removal.inert || harmless || value.is_blank();
        let Removal { name, advice, .. } = removal;
        match droppable {
            true => self.tell(Level::Note, attribute, format!("`{name}` had no effect here and is dropped.")),
            false => self.tell(Level::Action, attribute, format!("`{name}` can no longer be set. {advice}")),
        }
        droppable
    }

    /// `terms` are the arguments as they were written, and `locals` what has been moved out of them.
    fn place(&mut self, block: &'a Block, terms: &BTreeMap<&str, Term>, changes: Changes<'a>, locals: &str) {
        let last = own_arguments(block).last().or_else(|| block.body.attributes().last());
        let is_one_line = block.body.prefer_oneline();
        let indent = match last.filter(|_| !is_one_line) {
            Some(last) => self.patch.indent(span(last).start).to_owned(),
            None => format!("{}  ", self.patch.indent(span(block).start)),
        };
        let line = format!("\n{indent}");
        let is_deleted = |name: &str| changes.replaced.get(name).is_some_and(Vec::is_empty);

        for attribute in own_arguments(block) {
            let name = attribute.key.as_str();
            let Some(successors) = changes.replaced.get(name) else { continue };
            let Some(((today, term), others)) = successors.split_first() else {
                self.patch.delete(block, attribute);
                continue;
            };
            let merged = own_arguments(block).filter(|other| {
                is_deleted(&other.key) && changes.merged_into.get(other.key.as_str()) == Some(&name)
            });
            let merged: String =
                merged.map(|other| &self.source.text[self.patch.with_comments(block, other)]).collect();
            let print = |term| print(term, Some(&attribute.value), &self.patch, &indent);
            let others: String =
                others.iter().map(|(today, term)| format!("{line}{today} = {}", print(term))).collect();
            let (range, text) = match *term == terms[name] {
                true => (span(&attribute.key), (*today).to_owned()),
                false => (span(attribute), format!("{today} = {}", print(term))),
            };
            let old = format!("{merged}{}", self.patch.text(range.clone()));
            let comments = rescued(&old, &format!("{text}{others}\n{locals}"), &indent);
            self.patch.replace(range, comments + &text);
            if !others.is_empty() {
                // A comment beside the argument stays with the first of its successors.
                let end = span(attribute).end;
                self.patch.insert(if is_one_line { end } else { self.patch.line_end(end) }, &others);
            }
        }

        let added: String =
            changes.added.iter().map(|(name, term)| format!("{line}{name} = {term}")).collect();
        if is_one_line {
            self.open_up(block, &line, &added);
        } else if !added.is_empty() {
            // At the start of the next line, which stays whatever becomes of the last argument.
            let after = last.map_or(self.patch.opening(block), |last| span(last).end);
            self.patch.insert(self.patch.line_end(after) + 1, &format!("{}\n", &added[1..]));
        }
    }

    /// Spreads a block of one line over several, if it no longer fits on one.
    fn open_up(&mut self, block: &Block, line: &str, added: &str) {
        let whole = span(block);
        let inside = self.patch.opening(block)..whole.end - 1;
        let inner = self.patch.text(inside.clone());
        let has_more_lines = inner.lines().count() > self.source.text[inside.clone()].lines().count();
        if !added.is_empty() || has_more_lines {
            let first =
                if inner.trim().is_empty() { String::new() } else { format!("{line}{}", inner.trim()) };
            self.patch.replace(inside, format!("{first}{added}\n{}", self.patch.indent(whole.start)));
        } else if inner.trim().is_empty() && !block.body.is_empty() {
            self.patch.replace(inside, String::new());
        }
    }
}

/// Such a reference can't fail, unlike `var.list[0]` or a function call.
fn is_variable_or_local(text: &str) -> bool {
    let name = text.strip_prefix("var.").or_else(|| text.strip_prefix("local."));
    name.is_some_and(|name| is_plain_reference(name) && !name.contains(['.', '[']))
}
