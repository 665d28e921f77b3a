//! Finds what would break the users of an earlier schema, and whether a declaration covers it.

use std::collections::BTreeMap;

use tfsmith_model::history::child_path;
use tfsmith_model::{
    Attribute, Conversion, Loss, Mode, Origin, Provider, Release, Schema, Shape, dotted, leak,
};

use super::facts::{Facts, Presence};
use super::surface::{Surface, TypeFacts, address, live, types};
use super::{limits, release, rules};
use crate::inputs::Inputs;
use crate::overrides::{Kind, Overrides, Place};

#[derive(Clone, Copy, PartialEq)]
pub enum Harm {
    Removed,
    Retyped,
    Required,
    Replacing,
    Tightened,
    Sensitive,
}

pub struct Break {
    /// The type's address, and then the path of the attribute, if it is about one.
    pub subject: String,
    pub harm: Harm,
    /// Completes a sentence about the subject.
    pub what: String,
    pub is_declared: bool,
    /// The overrides in which to declare it.
    pub place: Place,
    pub remedy: String,
}

impl Break {
    pub fn sentence(&self) -> String {
        format!("`{}` {}", self.subject, self.what)
    }
}

/// Only declarations for releases after `earlier` count.
pub fn breaks(earlier: &Surface, inputs: &Inputs, provider: &'static Provider) -> Vec<Break> {
    let Some(overrides) = Overrides::read(inputs, leak(Default::default())) else { return Vec::new() };
    let since = release(&earlier.version).unwrap_or_default();
    let current = release(provider.version).unwrap_or_default();
    let (major, minor) = current.max((since.0, since.1.saturating_add(1)));
    let before = format!("before: \"{major}.{minor}\"");
    let short = |name: &str| name.split_once('_').map_or(name, |(_, short)| short).to_owned();

    let former = types(provider).flat_map(|it| it.1.history.names.iter().map(move |(name, _)| (*name, it)));
    let names = former.chain(types(provider).map(|it| (it.1.name, it)));
    let today: BTreeMap<_, _> = names.map(|(name, it)| (address(it.0, name), it)).collect();

    let mut found = Vec::new();
    for (subject, facts) in &earlier.types {
        // These have no state and no migration, so only a major release can change them.
        let is_stateless = subject.starts_with("action.") || subject.starts_with("ephemeral.");
        let (first, is_data) = (found.len(), subject.starts_with("data."));
        for subject in facts.aliases.iter().chain([subject]).filter(|it| !today.contains_key(*it)) {
            let name = subject.rsplit('.').next().unwrap_or(subject);
            let removed = provider.schema.history.removed_types;
            let (table, short) = (Kind::FAMILY_KEYS[usize::from(is_data)], short(name));
            found.push(Break {
                subject: subject.clone(),
                harm: Harm::Removed,
                what: "is removed".to_owned(),
                is_declared: removed.iter().any(|it| (it.name, it.is_data) == (name, is_data) && it.before > since),
                place: overrides.provider.place,
                remedy: format!(
                    "add `removed: {{ {table}: {{ {short}: {{ {before}, advice: TEXT }} }} }}`, or give its successor `was: {{ name: {short}, {before} }}`"
                ),
            });
        }
        if let Some(&(kind, schema)) = today.get(subject) {
            let place = kind.and_then(|kind| overrides.types.get(&(kind, short(schema.name))));
            let place = place.map_or(overrides.provider.place, |declared| declared.place());
            let (before, earlier_paths, found) = (&before, BTreeMap::new(), &mut found);
            Comparison { subject, earlier: facts, kind, schema, place, since, before, earlier_paths, found }
                .run();
        }
        for it in found[first..].iter_mut().filter(|_| is_stateless) {
            it.is_declared = current.0 > since.0;
            it.remedy = "this kind of type has no migration: keep it as it was, or raise the major `version`"
                .to_owned();
        }
    }
    found
}

/// One type, then and now.
struct Comparison<'a> {
    subject: &'a str,
    earlier: &'a TypeFacts,
    kind: Option<Kind>,
    schema: &'static Schema,
    place: Place,
    since: Release,
    /// The key that dates a new declaration.
    before: &'a str,
    /// By today's path.
    earlier_paths: BTreeMap<String, String>,
    found: &'a mut Vec<Break>,
}

/// An attribute or an object, then and now.
#[derive(Default)]
struct Paths {
    then: String,
    now: String,
    /// Whether a change to an object around it already replaced the resource.
    was_replacing: bool,
}

impl Comparison<'_> {
    fn run(mut self) {
        self.members(&Paths::default(), self.schema.attributes, true);
        for rule in self.schema.rules {
            let earlier = |path: &str| {
                let then = self.earlier_paths.get(path)?;
                Some((then.clone(), self.earlier.attributes.get(then)?))
            };
            if rules::notation(&rule.broken_when, &earlier)
                .is_some_and(|it| !self.earlier.refuses.contains(&it))
            {
                let now = dotted(rule.at);
                let then = self.earlier_paths.get(&now).unwrap_or(&now).clone();
                let what = format!("has a new rule: {}", rule.message.trim_end_matches('.'));
                self.tightened(&Paths { then, now, was_replacing: false }, what);
            }
        }
        let version = self.schema.history.version();
        if let Some(released) = self.earlier.schema_version.filter(|released| *released > version) {
            let what = format!(
                "goes back from schema version {released} to {version}, so stored state can't be read"
            );
            let remedy = "restore the `was` or `removed` that was deleted".to_owned();
            self.add("", Harm::Retyped, what, false, remedy);
        }
    }

    fn members(&mut self, parent: &Paths, attributes: &'static [Attribute], was_settable: bool) {
        let today: BTreeMap<_, _> = live(attributes).map(|it| (it.name, it)).collect();
        let paths = |then, now| Paths {
            then: child_path(&parent.then, then),
            now: child_path(&parent.now, now),
            was_replacing: parent.was_replacing,
        };
        for (name, facts) in self.earlier.members(&parent.then) {
            let heirs = self.origins().filter(|it| it.parent == parent.now && it.attribute != name);
            let heir = { heirs }.find(|it| it.reads().any(|read| read == name));
            let successor = match (today.get(name), heir) {
                (Some(same), _) => Some(same),
                (None, Some(heir)) => today.get(heir.attribute).filter(|_| heir.renames().is_some()),
                (None, None) => None,
            };
            if !today.contains_key(name) {
                self.removed(&paths(name, name), heir);
            }
            if let Some(attribute) = successor {
                self.attribute(&paths(name, attribute.name), facts, attribute);
            }
        }
        for attribute in today.values().filter(|it| was_settable && it.mode == Mode::Required) {
            let paths = paths(attribute.name, attribute.name);
            if !self.earlier_paths.contains_key(&paths.now) {
                self.required(&paths, "is new and required");
            }
        }
    }

    fn attribute(&mut self, paths: &Paths, then: &Facts, attribute: &'static Attribute) {
        self.earlier_paths.insert(paths.now.clone(), paths.then.clone());
        let (now, was_settable) = (Facts::of(attribute), then.mode != Presence::Computed);
        if then.kind != now.kind {
            return self.retyped(paths, then, &now);
        }
        if now.sensitive && !then.sensitive {
            self.noted(paths, Harm::Sensitive, "becomes sensitive, which an output must then say".to_owned());
        }
        if now.mode == Presence::Required && then.mode != Presence::Required {
            self.required(paths, "becomes required");
        }
        if was_settable && now.mode == Presence::Computed {
            let (is_declared, remedy) = self.removal(&paths.now, Loss::Argument);
            self.add(&paths.then, Harm::Removed, "can no longer be set".to_owned(), is_declared, remedy);
        }
        let was_replacing = paths.was_replacing || then.always_replaces();
        if was_settable && !was_replacing && now.replaces.is_some() && now.replaces != then.replaces {
            self.noted(paths, Harm::Replacing, "now replaces the resource when it changes".to_owned());
        }
        let tighter =
            attribute.checks.iter().filter(|check| was_settable && !limits::imply(&then.checks, check));
        let tighter: Vec<_> = tighter.map(ToString::to_string).collect();
        if !tighter.is_empty() {
            self.tightened(paths, format!("must now {}", tighter.join(" and ")));
        }
        // One break stands for all that is inside an object that can no longer be set.
        if attribute.is_settable() || !was_settable {
            let inside = Paths { then: paths.then.clone(), now: paths.now.clone(), was_replacing };
            self.members(&inside, attribute.kind.members(), was_settable);
        }
    }

    fn removed(&mut self, paths: &Paths, heir: Option<&Origin>) {
        let (is_removed, removal) = self.removal(&paths.now, Loss::Attribute);
        let name = paths.then.rsplit('.').next().unwrap_or_default();
        let what = heir.map_or("is removed".to_owned(), |heir| format!("gives way to `{}`", heir.attribute));
        let remedy = format!("{removal}, or give its successor `was: {{ name: {name}, {} }}`", self.before);
        self.add(&paths.then, Harm::Removed, what, is_removed || heir.is_some(), remedy);
    }

    fn retyped(&mut self, paths: &Paths, then: &Facts, now: &Facts) {
        let is_scalar = |facts: &Facts| matches!(shape(facts), Shape::Text | Shape::Number | Shape::Bool);
        let to_terraform = |facts: &Facts| facts.kind.replace("json", "string");
        let is_plain = is_scalar(then) && is_scalar(now) || to_terraform(then) == to_terraform(now);
        let is_declared = self.origins_of(&paths.now).any(|origin| {
            let mut converted = origin.sources.iter().filter(|it| it.conversion != Conversion::Same);
            converted.any(|it| it.shape == shape(then)) || is_plain && !origin.note.is_empty()
        });
        let remedy = if is_plain {
            self.was(&paths.now, "note: TEXT")
        } else {
            let was = self.was(&paths.now, "convert: HOW");
            format!(
                "{was}; if no conversion fits, give the attribute a new name and declare this one `removed`"
            )
        };
        self.add(
            &paths.then,
            Harm::Retyped,
            format!("changes from {} to {}", then.kind, now.kind),
            is_declared,
            remedy,
        );
    }

    fn required(&mut self, paths: &Paths, what: &str) {
        let is_declared = self.origins_of(&paths.now).any(|origin| {
            let is_derived = origin.renames().is_none() && !origin.sources.is_empty();
            origin.implied.is_some() || !origin.note.is_empty() || is_derived
        });
        let remedy =
            format!("{}, or `note: TEXT` if no value was implied", self.was(&paths.now, "implied: VALUE"));
        self.add(&paths.then, Harm::Required, what.to_owned(), is_declared, remedy);
    }

    fn tightened(&mut self, paths: &Paths, what: String) {
        let (is_removed, remedy) = self.removal(&paths.now, Loss::RefusedValues);
        let is_converted =
            self.origins_of(&paths.now).any(|it| it.renames().is_none() && !it.sources.is_empty());
        self.add(&paths.then, Harm::Tightened, what, is_removed || is_converted, remedy);
    }

    /// A break that needs no edit to a configuration or to state, only telling.
    fn noted(&mut self, paths: &Paths, harm: Harm, what: String) {
        let is_declared = self.origins_of(&paths.now).any(|origin| !origin.note.is_empty());
        self.add(&paths.then, harm, what, is_declared, self.was(&paths.now, "note: TEXT"));
    }

    fn add(&mut self, path: &str, harm: Harm, what: String, is_declared: bool, remedy: String) {
        let subject = format!("{}.{path}", self.subject).trim_end_matches('.').to_owned();
        self.found.push(Break { subject, harm, what, is_declared, place: self.place, remedy });
    }

    fn origins(&self) -> impl Iterator<Item = &'static Origin> + use<> {
        let since = self.since;
        self.schema.history.origins.iter().filter(move |origin| origin.before > since)
    }

    fn origins_of(&self, path: &str) -> impl Iterator<Item = &'static Origin> {
        self.origins().filter(move |origin| child_path(origin.parent, origin.attribute) == path)
    }

    /// Whether this loss is declared, and how to declare it.
    fn removal(&self, path: &str, loss: Loss) -> (bool, String) {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        let declared = self.schema.history.removal(parent, name);
        let only = match loss {
            Loss::Attribute => "",
            Loss::Argument => "only: argument, ",
            Loss::Value => "only: value, ",
            Loss::RefusedValues => "only: refused_values, ",
        };
        let verb = if declared.is_some() { "change the entry that it has to" } else { "add" };
        (
            declared.is_some_and(|it| it.before > self.since && it.loss == loss),
            format!("{verb} `removed: {{ {path}: {{ {only}{}, advice: TEXT }} }}`", self.before),
        )
    }

    /// How to add a `was` with these keys to the attribute at `path`.
    fn was(&self, path: &str, keys: &str) -> String {
        let top = path.split('.').next().unwrap_or(path);
        let is_argument = self.schema.attribute(top).is_some_and(Attribute::is_sent);
        let table = match self.kind {
            None => "settings",
            Some(Kind::DataSource) if is_argument => "arguments",
            Some(_) => "attributes",
        };
        let is_result = self.kind == Some(Kind::DataSource) && !is_argument;
        let entry =
            override_entry(self.place, is_result, path, &format!("was: {{ {}, {keys} }}", self.before));
        format!("add `{table}: {{ {entry} }}`")
    }
}

/// The entry of `attributes` that gives `keys` to the attribute at a dotted path.
pub fn override_entry(place: Place, is_data_source_result: bool, path: &str, keys: &str) -> String {
    let mut steps: Vec<_> = path.split('.').collect();
    // The `attributes` of a data source that only lists are those of one item.
    let only_lists = place.has(&["operations"]) && !place.has(&["operations", "read"]);
    if is_data_source_result && only_lists && steps.len() > 1 {
        steps.remove(0);
    }
    format!("{}: {{ {keys} }}{}", steps.join(": { attributes: { "), " } }".repeat(steps.len() - 1))
}

fn shape(facts: &Facts) -> Shape {
    match facts.kind.split('(').next() {
        Some("string" | "json") => Shape::Text,
        Some("number") => Shape::Number,
        Some("bool") => Shape::Bool,
        Some("list" | "set") => Shape::List,
        _ => Shape::Map,
    }
}
