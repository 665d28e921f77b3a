//! Works out today's arguments from those that a block was written with.

use std::collections::{BTreeMap, BTreeSet};

use tfsmith_model::history::{Blankness, Converter, FormerObject, Term};
use tfsmith_model::validate::{self, FindingKind};
use tfsmith_model::{
    Conversion, Grouping, Loss, Origin, Regrouping, Release, Schema, UpdateStyle, Value, dotted,
};

use super::locals::NewLocals;
use super::namer::Namer;
use crate::analysis::catalog::Catalogs;
use crate::analysis::evidence::Evidence;
use crate::syntax::nodes::is_plain_reference;

/// An argument that is longer than this, with its name, reads better as a local.
const LONGEST_ARGUMENT: usize = 108;
/// So does an expression longer than this inside a conversion.
const LONGEST_INPUT: usize = 48;

/// A block's arguments, and all that converting them takes.
#[derive(Clone)]
pub struct Written<'w> {
    pub schema: &'w Schema,
    pub since: Release,
    pub terms: BTreeMap<&'w str, Term>,
    /// It stands in an override file, so what it leaves out is not unset.
    pub is_partial: bool,
    pub catalogs: &'w Catalogs<'w>,
    /// Its `provider` argument.
    pub provider: Option<String>,
    pub locals: &'w NewLocals<'w>,
    /// `None` where no local can be added.
    pub namer: Option<&'w Namer<'w>>,
}

impl FormerObject for Written<'_> {
    fn attribute(&self, name: &str) -> Term {
        self.terms.get(name).cloned().unwrap_or(Term::NULL)
    }

    fn catalog(&self, catalog: &Grouping) -> Result<Option<Value>, String> {
        self.catalogs.read(catalog)
    }

    fn catalog_code(&self, catalog: &Grouping) -> Option<String> {
        Some(self.locals.catalog(catalog, self.provider.as_deref()))
    }

    fn named(&self, name: &str, comment: String, term: Term) -> Term {
        match self.namer {
            Some(namer) => namer.name(name, comment, term),
            None => term,
        }
    }
}

impl<'w> Written<'w> {
    /// The origins that have something to do, in a block that may have been half migrated by hand.
    pub fn origins(&self) -> Vec<&'static Origin> {
        let applies = |origin: &&Origin| {
            let own = origin.sources.iter().find(|former| former.name == origin.attribute);
            let is_done = match (own, self.terms.get(origin.attribute)) {
                (Some(former), Some(value)) => {
                    Evidence::of_value(self.schema, origin, former, value).needs.is_some()
                }
                (None, Some(_)) => origin.reads().all(|name| !self.terms.contains_key(name)),
                (_, None) => false,
            };
            let is_argument =
                self.schema.attribute(origin.attribute).is_some_and(|today| today.is_settable());
            origin.parent.is_empty() && is_argument && !is_done
        };
        let mut origins: Vec<_> = self.schema.history.origins_since(self.since).filter(applies).collect();
        // Exclusions read best after what they exclude from.
        origins.sort_by_key(|origin| matches!(origin.regrouping, Some(Regrouping::Others(_))));
        origins
    }

    pub fn converter(&self) -> Converter<'_> {
        Converter { schema: self.schema, since: self.since, object: self }
    }

    pub fn convert(&self, origin: &Origin) -> Result<Term, String> {
        if self.is_partial { self.converter().stated(origin) } else { self.converter().value(origin) }
    }

    /// Today's arguments, in which expressions are unknown.
    pub fn today(&self) -> Value {
        let origins = self.origins();
        let is_kept = |name: &str| {
            // A refused setting is the provider block's own business.
            let is_removed = self.schema.history.removal("", name).is_some_and(|it| it.loss != Loss::Value);
            !is_removed && origins.iter().all(|origin| origin.reads().all(|read| read != name))
        };
        let kept =
            self.terms.iter().filter(|(name, _)| is_kept(name)).map(|(name, term)| (*name, term.value()));
        let value = |origin| self.convert(origin).map_or(Value::Unknown, |term| term.value());
        let converted = origins.iter().map(|origin| (origin.attribute, value(origin)));
        kept.chain(converted.filter(|(_, value)| !value.is_null())).collect()
    }

    /// What the provider would refuse in the block as it will be.
    pub fn refusals(&self) -> BTreeSet<String> {
        let today = self.today();
        let findings = validate::findings(self.schema.attributes, &today).into_iter().filter_map(|finding| {
            let path = dotted(&finding.pointer);
            match finding.kind {
                FindingKind::Missing => {
                    Some(format!("`{path}` is now required. Set it to the value that the object has."))
                }
                FindingKind::NullElement => Some(format!("`{path}` must no longer hold a null element.")),
                FindingKind::Breaks(check, _) => Some(format!("`{path}` must now {check}.")),
                FindingKind::Deprecated(_) => None,
            }
        });
        let broken = self.schema.rules.iter().filter(|rule| rule.broken_when.holds(&today));
        findings.chain(broken.map(|rule| rule.message.to_owned())).collect()
    }

    /// Spares the guards that could only turn one error into another, or that change nothing: a block
    /// can't do without its only `image`, and an empty map that is merged adds no key. Returns the texts
    /// of the expressions that are now taken to be set.
    pub fn drop_needless_guards(&mut self, is_whole: bool) -> Vec<String> {
        let mut assumed = Vec::new();
        for origin in self.origins() {
            let is_merged = self
                .schema
                .attribute(origin.attribute)
                .is_some_and(|it| it.update_style == UpdateStyle::Merge);
            for name in origin.reads() {
                let is_doubtful =
                    matches!(self.terms.get(name), Some(Term::Code(code)) if code.facts.may_be_unset());
                let is_needed = is_doubtful && is_whole && self.is_needed(name);
                let Some(Term::Code(code)) = self.terms.get_mut(name) else { continue };
                if is_needed {
                    assumed.extend(code.facts.may_be_null.then(|| code.text.clone()));
                    code.facts = code.facts.clone().when_set();
                } else if is_merged {
                    code.facts.blank = Blankness::Never;
                }
            }
        }
        assumed
    }

    fn is_needed(&self, name: &str) -> bool {
        let mut without = self.clone();
        without.terms.remove(name);
        !without.refusals().is_subset(&self.refusals())
    }

    /// Gives a name to each expression that the conversions would paste twice, or bury. `trial` has the same
    /// terms, and locals that are thrown away.
    pub fn name_inputs(&mut self, trial: &Written) {
        let origins = trial.origins();
        let results: Vec<_> = origins.iter().filter_map(|origin| trial.convert(origin).ok()).collect();
        let after =
            results.iter().map(|term| format!("{term}\n")).collect::<String>() + &trial.locals.values();
        let mut inputs = trial.terms.clone();
        inputs.retain(|name, _| origins.iter().any(|origin| origin.reads().any(|read| read == *name)));
        let before: String = inputs.values().map(|term| format!("{term}\n")).collect();
        let is_repeated = |text: &str| {
            let is_name = is_plain_reference(text.trim_start_matches('!'));
            !is_name && after.matches(text).count() > before.matches(text).count()
        };
        for (name, term) in self.terms.clone().into_iter().filter(|(name, _)| inputs.contains_key(name)) {
            let comment = format!("What `{name}` was set to.");
            let named = match term {
                Term::If(condition, yes, no)
                    if is_repeated(&condition)
                        && !yes.expressions().into_iter().chain(no.expressions()).any(is_repeated) =>
                {
                    let comment = format!("The condition that `{name}` was chosen by.");
                    Term::If(
                        self.named(&format!("{name}_condition"), comment, Term::code(condition)).to_string(),
                        yes,
                        no,
                    )
                }
                Term::Code(ref code)
                    if code.text.len() > LONGEST_INPUT && is_inside_a_loop(&code.text, &results) =>
                {
                    self.named(&input_name(name, &origins), comment, term)
                }
                _ if term.expressions().into_iter().any(is_repeated) => {
                    self.named(&input_name(name, &origins), comment, term)
                }
                _ => continue,
            };
            self.terms.insert(name, named);
        }
    }

    /// A reference to `term`, if it is a conversion too long to read in place.
    pub fn name_result(&self, origin: &Origin, term: Term) -> Term {
        let text = term.to_string();
        let loops = |text: &str| text.matches("[for ").count();
        let inputs: Vec<_> = origin.reads().filter_map(|name| Some((name, self.terms.get(name)?))).collect();
        let adds_loop = loops(&text) > inputs.iter().map(|(_, input)| loops(&input.to_string())).sum();
        let is_long = adds_loop || origin.attribute.len() + text.len() > LONGEST_ARGUMENT;
        // A list or an object that is spelled out can take a line for each entry instead.
        let is_computed = matches!(term, Term::Code(_) | Term::If(..));
        if !is_long || !is_computed || inputs.iter().any(|(_, input)| **input == term) {
            return term;
        }
        let names: Vec<_> = inputs.iter().map(|(name, _)| format!("`{name}`")).collect();
        let names = names.join(" and ");
        let comment = match origin.sources.first().map(|former| former.conversion) {
            Some(Conversion::Split(_)) => format!("A list, where {names} used to take one string."),
            Some(Conversion::KeyValues) => {
                format!("A map, where {names} used to take a list of KEY=VALUE strings.")
            }
            _ => format!("What {names} used to set."),
        };
        self.named(origin.attribute, comment, term)
    }
}

/// The result takes the plain name, if the attribute has kept it.
fn input_name(name: &str, origins: &[&Origin]) -> String {
    if origins.iter().any(|origin| origin.attribute == name) {
        format!("{name}_input")
    } else {
        name.to_owned()
    }
}

fn is_inside_a_loop(text: &str, results: &[Term]) -> bool {
    results
        .iter()
        .map(Term::to_string)
        .any(|result| result.contains(text) && result.replace(text, "").contains("[for "))
}
