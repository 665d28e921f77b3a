//! Lowers the `was` of attributes: how each follows from those of an earlier release.

use std::collections::BTreeSet;

use tfsmith_model::history::attributes_at;
use tfsmith_model::{Attribute, Former, Grouping, Origin, Regrouping, dotted, leak_str};

use super::former::{former, is_among};
use super::past::{Past, split};
use crate::overrides::{self, At};

/// Oldest first.
pub fn all(past: &Past) -> Vec<Origin> {
    let mut origins = Vec::new();
    for (pointer, declared) in past.declared.iter().filter(|(_, declared)| !declared.was.is_empty()) {
        let (parent, name) = split(leak_str(dotted(pointer)));
        let siblings = attributes_at(&past.schema, parent);
        let Some(attribute) = siblings.iter().find(|attribute| attribute.name == name) else { continue };
        for was in &declared.was {
            origins.push(At::new(Origin { parent, ..origin(past, was, attribute, siblings) }, was.place));
        }
    }
    origins.sort_by_key(|origin| (origin.before, origin.parent, origin.attribute));
    for origin in origins.iter().filter(|origin| waits_for_itself(origin, &origins)) {
        let help = "let one of these attributes stand without the other";
        origin.place.error(format!("`unless` leads back to `{}`", origin.attribute), help);
    }
    origins.into_iter().map(|origin| origin.value).collect()
}

fn origin(past: &Past, was: &At<overrides::Origin>, attribute: &Attribute, siblings: &[Attribute]) -> Origin {
    let sources = sources(was, attribute);
    // The rewriter would take such an argument of today's for the former one.
    let is_taken =
        |name| name != attribute.name && siblings.iter().any(|it| it.name == name && it.is_settable());
    for source in sources.iter().filter(|source| is_taken(source.name)) {
        let help = "a former name can't be given to another argument";
        was.place.error(format!("`{}` can still be set", source.name), help);
    }
    let unless = was.unless.iter().flat_map(|unless| &unless.0).filter(|(name, _)| is_among(*name, siblings));
    let implied_unless = was.implied_unless.iter().filter(|name| is_among(**name, siblings));
    if let Some(name) = was.implied_unless.first().filter(|_| was.former.implied.is_none()) {
        name.place.useless("implied_unless", "nothing is `implied`");
    }
    Origin {
        attribute: attribute.name,
        before: past.before(was.before, was.place),
        sources: sources.leak(),
        regrouping: regrouping(past, was),
        unless: unless.map(|(name, value)| (name.value, *value)).collect::<Vec<_>>().leak(),
        // Beside `as`, it is about the member.
        implied: if was.former.r#as.is_none() { was.former.implied } else { None },
        implied_unless: implied_unless.map(|name| name.value).collect::<Vec<_>>().leak(),
        note: was.note.map_or("", |note| note.0),
        ..Origin::BLANK
    }
}

fn sources(was: &At<overrides::Origin>, attribute: &Attribute) -> Vec<Former> {
    let own = &was.former;
    let names_a_source = own.name.is_some() || own.convert.is_some() || own.r#as.is_some();
    match &was.from {
        Some(from) => {
            if names_a_source || own.read_as.is_some() || own.never_read {
                let message =
                    "`name`, `convert`, `as`, `read_as` and `never_read` would do nothing beside `from`";
                was.place.error(message, "move them into its entries");
            }
            from.iter().map(|source| former(source, source.place, attribute)).collect()
        }
        // An argument that has only become required.
        None if own.implied.is_some() && !names_a_source => Vec::new(),
        None => vec![former(own, was.place, attribute)],
    }
}

fn regrouping(past: &Past, was: &overrides::Origin) -> Option<Regrouping> {
    let grouping = |declared: &overrides::Grouping| Grouping {
        source: past.type_name(declared.data_source),
        list: declared.list,
        key: declared.key,
        group: declared.group,
    };
    match (&was.groups, &was.others) {
        (Some(_), Some(others)) => {
            others.place.useless("others", "`groups` gives the value");
            None
        }
        (Some(groups), None) => Some(Regrouping::Groups(grouping(groups))),
        (None, others) => others.as_ref().map(|others| Regrouping::Others(grouping(others))),
    }
}

/// Whether following `unless` from attribute to attribute comes back, as with `a` unless `b` unless `a`.
fn waits_for_itself(origin: &Origin, all: &[At<Origin>]) -> bool {
    let mut seen = BTreeSet::new();
    let mut pending = origin.unless.to_vec();
    while let Some((name, _)) = pending.pop() {
        if seen.insert(name) {
            let others = all.iter().filter(|other| other.parent == origin.parent && other.attribute == name);
            pending.extend(others.flat_map(|other| other.unless));
        }
    }
    seen.contains(origin.attribute)
}
