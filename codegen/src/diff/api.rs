//! What differs between two OpenAPI documents, field by field. Wording is not a difference.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::rc::Rc;

use tfsmith_document::pointer;
use tfsmith_model::{Check, Literal};

use crate::baseline::Harm;
use crate::baseline::limits::{Limit, imply};
use crate::openapi::{Document, Field, Kind, Route, Shape, Signature};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Request,
    Answer,
}

/// A part of one document, by which the attributes that depend on it are found.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// By name.
    Operation(String),
    /// By the pointer to its schema.
    Field(Side, String),
}

/// The parts that a change is about in the old and the new document.
pub type Parts = [BTreeSet<Part>; 2];

#[derive(Default)]
pub struct Change {
    pub parts: Parts,
    /// The breaks that it can account for.
    pub harms: &'static [Harm],
    /// For a removed field, the only new one of its type in the same object.
    pub likely_successor: Option<String>,
}

/// By what changed and how.
pub type Changes = BTreeMap<(String, String), Change>;

pub const OPERATION_ADDED: &str = "is a new operation";
const ANY_HARM: &[Harm] =
    &[Harm::Removed, Harm::Retyped, Harm::Required, Harm::Replacing, Harm::Tightened, Harm::Sensitive];

pub fn changes(documents: [&Document; 2]) -> Changes {
    let mut walk =
        Walk { documents, changes: Changes::new(), seen: HashSet::new(), pending: VecDeque::new() };
    walk.settings();
    let [old, new] = documents;
    let route = |route: &Route| (route.method.as_str(), route.pattern());
    let by_route: BTreeMap<_, _> = new.routes.iter().map(|(name, it)| (route(it), name)).collect();
    let mut matched = BTreeSet::new();
    for (name, before) in &old.routes {
        let same_route = by_route.get(&route(before)).copied();
        match new.routes.get_key_value(same_route.unwrap_or(name)) {
            Some((new_name, after)) => {
                matched.insert(new_name);
                walk.operation([name, new_name], [before, after]);
            }
            None => walk.about_operation([Some(name), None], before, "is removed".to_owned()),
        }
    }
    for (name, route) in new.routes.iter().filter(|(name, _)| !matched.contains(name)) {
        walk.about_operation([None, Some(name)], route, OPERATION_ADDED.to_owned());
    }
    while let Some(pair) = walk.pending.pop_front() {
        walk.value(&pair);
    }
    walk.changes
}

struct Walk<'a> {
    documents: [&'a Document; 2],
    changes: Changes,
    /// Schemas are shared and may contain themselves, so each pair is compared once.
    seen: HashSet<(Side, [Vec<Vec<String>>; 2])>,
    pending: VecDeque<Pair>,
}

/// One field in the old and the new document.
struct Pair {
    name: String,
    side: Side,
    fields: [Field; 2],
}

impl Walk<'_> {
    fn add(
        &mut self,
        name: &str,
        what: String,
        parts: [Option<Part>; 2],
        harms: &'static [Harm],
    ) -> &mut Change {
        let change = self.changes.entry((name.to_owned(), what)).or_default();
        change.parts.iter_mut().zip(parts).for_each(|(all, part)| all.extend(part));
        change.harms = harms;
        change
    }

    fn settings(&mut self) {
        let url =
            |document: &Document| document.base_url().map_or("none".to_owned(), |url| format!("`{url}`"));
        let auth = |document: &Document| {
            document.auth().map_or("an unsupported scheme".to_owned(), |auth| auth.to_string())
        };
        for (name, [old, new]) in
            [("servers", self.documents.map(url)), ("security", self.documents.map(auth))]
        {
            if old != new {
                self.add(name, format!("changes from {old} to {new}"), [None, None], &[]);
            }
        }
    }

    fn about_operation(&mut self, names: [Option<&String>; 2], route: &Route, what: String) {
        let parts = names.map(|name| name.cloned().map(Part::Operation));
        self.add(&format!("{} {}", route.method.as_str(), route.path), what, parts, ANY_HARM);
    }

    fn operation(&mut self, names: [&String; 2], [old, new]: [&Route; 2]) {
        if names[0] != names[1] {
            let what = format!("is renamed from `{}` to `{}`", names[0], names[1]);
            self.about_operation(names.map(Some), old, what);
        }
        if (old.method, old.pattern()) != (new.method, new.pattern()) {
            self.about_operation(
                names.map(Some),
                old,
                format!("moves to `{} {}`", new.method.as_str(), new.path),
            );
        }
        let signatures = [self.documents[0].signature(old), self.documents[1].signature(new)];
        let answer = |signature: &Signature| {
            let mut holder = Shape::of(Kind::Object);
            holder.fields.extend(signature.reply.clone().map(|reply| ("response".to_owned(), reply)));
            Rc::new(holder)
        };
        self.members(names[1], Side::Request, &signatures.each_ref().map(Signature::request));
        self.members(names[1], Side::Answer, &signatures.each_ref().map(answer));
    }

    fn members(&mut self, owner: &str, side: Side, [old, new]: &[Rc<Shape>; 2]) {
        let only_in = |index: usize, ours: &Shape, theirs: &Shape| -> Vec<_> {
            let unmatched = ours.fields.iter().filter(|(name, _)| !theirs.fields.contains_key(*name));
            let kind = |field| self.documents[index].shape(field).kind;
            unmatched.map(|(name, field)| (name.clone(), field.clone(), kind(field))).collect()
        };
        let (removed, added) = (only_in(0, old, new), only_in(1, new, old));
        for (name, field, kind) in &removed {
            let sole = |fields: &[(String, Field, Kind)]| {
                let mut alike = fields.iter().filter(|it| it.2 == *kind).map(|it| it.0.clone());
                alike.next().filter(|_| alike.next().is_none())
            };
            let (label, parts) = (label(owner, name, field), [part(side, field), None]);
            self.add(&label, "is removed".to_owned(), parts, ANY_HARM).likely_successor =
                sole(&removed).and(sole(&added));
        }
        for (name, field, _) in &added {
            let what = if field.required && side == Side::Request { "is new and required" } else { "is new" };
            let harms = &[Harm::Required, Harm::Retyped];
            self.add(&label(owner, name, field), what.to_owned(), [None, part(side, field)], harms);
        }
        for (name, before) in &old.fields {
            let Some(after) = new.fields.get(name) else { continue };
            let pair =
                Pair { name: label(owner, name, after), side, fields: [before.clone(), after.clone()] };
            if before.required != after.required && side == Side::Request {
                // Several objects may share the field, and each says for itself what it requires.
                let what =
                    format!("becomes {} in `{owner}`", if after.required { "required" } else { "optional" });
                self.about(&pair, what, if after.required { &[Harm::Required] } else { &[] });
            }
            self.visit(pair);
        }
    }

    fn visit(&mut self, pair: Pair) {
        let schemas = pair.fields.each_ref().map(|field| field.schemas().to_vec());
        if schemas[0].is_empty() || self.seen.insert((pair.side, schemas)) {
            self.pending.push_back(pair);
        }
    }

    fn about(&mut self, pair: &Pair, what: String, harms: &'static [Harm]) {
        self.add(&pair.name, what, pair.fields.each_ref().map(|field| part(pair.side, field)), harms);
    }

    fn value(&mut self, pair: &Pair) {
        let shapes = [0, 1].map(|index| self.documents[index].shape(&pair.fields[index]));
        let [old, new] = &shapes;
        if old.kind != new.kind {
            return self.about(
                pair,
                format!("changes from {} to {}", noun(old.kind), noun(new.kind)),
                ANY_HARM,
            );
        }
        for what in check_changes(old, new) {
            self.about(pair, what, &[Harm::Tightened]);
        }
        if old.default.map(|it| it.value()) != new.default.map(|it| it.value()) {
            let [old, new] = [old, new].map(|it| it.default.map_or("none".to_owned(), |it| quoted(&it)));
            self.about(pair, format!("changes its default from {old} to {new}"), &[Harm::Required]);
        }
        let flags: [(_, _, _, &[Harm]); 5] = [
            ("nullable", old.nullable, new.nullable, &[]),
            ("deprecated", old.deprecated, new.deprecated, &[]),
            ("read-only", old.read_only, new.read_only, &[Harm::Removed, Harm::Required]),
            ("write-only", old.write_only, new.write_only, &[Harm::Removed]),
            ("a password", old.sensitive, new.sensitive, &[Harm::Sensitive]),
        ];
        for (word, _, now, harms) in flags.into_iter().filter(|(_, then, now, _)| then != now) {
            self.about(pair, format!("is {} {word}", if now { "now" } else { "no longer" }), harms);
        }
        self.members(&pair.name, pair.side, &shapes);
        match (old.element.clone(), new.element.clone()) {
            (Some(old), Some(new)) => {
                self.visit(Pair { name: format!("{}[*]", pair.name), side: pair.side, fields: [old, new] });
            }
            (None, None) => {}
            _ => self.about(pair, "changes what it may hold".to_owned(), ANY_HARM),
        }
    }
}

fn part(side: Side, field: &Field) -> Option<Part> {
    Some(Part::Field(side, field.schemas().first()?.first()?.clone()))
}

/// A field of a named schema goes by that name wherever it is used.
fn label(owner: &str, name: &str, field: &Field) -> String {
    let schema = field.schemas().iter().flatten().next();
    let named =
        schema.and_then(|it| it.strip_prefix("/components/schemas").or(it.strip_prefix("/definitions")));
    let Some(rest) = named else {
        return format!("{owner}.{name}");
    };
    let mut keys = pointer::keys(rest);
    let mut label = keys.next().unwrap_or_default();
    while let Some(key) = keys.next() {
        match key.as_str() {
            "properties" => label = format!("{label}.{}", keys.next().unwrap_or_default()),
            "items" | "additionalProperties" => label += "[*]",
            _ => {}
        }
    }
    label
}

fn check_changes(old: &Shape, new: &Shape) -> Vec<String> {
    let beyond = |ours: &Shape, theirs: &Shape| -> Vec<Check> {
        let limits: Vec<_> = theirs.checks.iter().map(Limit::of).collect();
        ours.checks.iter().filter(|check| !imply(&limits, check)).copied().collect()
    };
    let values = |ours: &[Literal], theirs: &[Literal]| {
        ours.iter().filter(|it| !theirs.contains(it)).map(quoted).collect::<Vec<_>>().join(", ")
    };
    let tighter = beyond(new, old).into_iter().map(|check| match (check, old.allowed()) {
        (Check::OneOf(now), Some(then)) => format!("no longer has {}", values(then, now)),
        _ => format!("must now {check}"),
    });
    let looser = beyond(old, new).into_iter().map(|check| match (check, new.allowed()) {
        (Check::OneOf(then), Some(now)) => format!("may now also be {}", values(now, then)),
        (Check::MinLength(1) | Check::MinItems(1), _) => "may now be empty".to_owned(),
        _ => format!("need no longer {check}"),
    });
    tighter.chain(looser).collect()
}

fn quoted(literal: &Literal) -> String {
    let value = literal.value();
    format!("`{}`", if value.text().is_empty() { value.to_string().into() } else { value.text() })
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Any => "any type",
        Kind::String => "a string",
        Kind::Number => "a number",
        Kind::Bool => "a boolean",
        Kind::Array => "an array",
        Kind::Object => "an object",
    }
}
