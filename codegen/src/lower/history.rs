//! Lowers `was` and `removed`: what a type and its attributes used to be.

mod former;
mod origin;
mod past;

use std::collections::BTreeSet;

use tfsmith_model::history::{UPGRADED_FROM, attributes_at, predecessor_keys};
use tfsmith_model::{
    Attribute, History, Loss, Nesting, Origin, Predecessor, Release, Removal, RemovedType, Schema, leak,
    leak_str,
};

use self::former::{former, is_among};
use self::past::{Past, split};
use super::lowering::Lowering;
use crate::overrides::{self, At, DataSourcePast, FormerType, ProviderPast, ResourcePast, Table, Text};

/// Whose history it is.
#[derive(Clone, Copy)]
pub enum Of {
    Provider(&'static ProviderPast),
    Resource(&'static ResourcePast),
    DataSource(&'static DataSourcePast),
    Action,
}

/// Also adds the attribute that marks upgraded state, to a resource that needs it.
pub fn lower(lowering: &Lowering, of: Of, attributes: &mut Vec<Attribute>) -> History {
    let past = Past::new(lowering, attributes);
    match of {
        Of::Provider(declared) => provider(&past, declared),
        Of::DataSource(declared) => data_source(&past, declared),
        Of::Resource(declared) => {
            let history = resource(&past, declared);
            attributes.extend(history.predecessor.map(|Predecessor { name, .. }| Attribute {
                name: UPGRADED_FROM,
                description: leak_str(format!(
                    "`{name}` from the upgrade of {name} state until the first refresh, and otherwise null."
                )),
                ..Attribute::BLANK
            }));
            history
        }
        Of::Action => {
            for was in lowering.declared.iter().flat_map(|(_, attribute)| &attribute.was) {
                was.place.error("the past of an action is not followed", "remove this key");
            }
            History::BLANK
        }
    }
}

fn provider(past: &Past, declared: &'static ProviderPast) -> History {
    let mut removed_types = Vec::new();
    if let Some(removed) = &declared.removed {
        for (is_data, types) in [(true, &removed.types.data_sources), (false, &removed.types.resources)] {
            removed_types.extend(types.iter().map(|(name, removed)| RemovedType {
                name: past.type_name(name),
                is_data,
                before: past.before(removed.before, removed.place),
                advice: removed.advice.0,
            }));
        }
    }
    let no_settings = Table::new();
    let settings = declared.removed.as_ref().map_or(&no_settings, |removed| &removed.settings);
    let kept = declared.was.iter().flat_map(|was| &was.kept);
    History {
        predecessor: past.predecessor,
        removed_types: removed_types.leak(),
        ..attributes(past, settings, kept)
    }
}

fn data_source(past: &Past, declared: &'static DataSourcePast) -> History {
    let kept = declared.was.iter().flat_map(|was| &was.former.kept);
    // The list of a data source has no entry in `attributes`, which describes its items.
    let renamed_list = |was: &At<overrides::FormerDataSource>| {
        let declared = was.list.as_ref()?;
        let Some(list) = past.schema.attributes.iter().find(|it| it.kind.nesting() == Some(Nesting::List))
        else {
            declared.place.error("this data source has no list of objects", "remove `list`");
            return None;
        };
        Some(Origin {
            attribute: list.name,
            before: past.before(was.former.before, was.place),
            sources: leak([former(declared, declared.place, list)]),
            ..Origin::BLANK
        })
    };
    let history = attributes(past, &declared.removals.removed, kept);
    let mut origins: Vec<_> = declared.was.iter().filter_map(renamed_list).collect();
    origins.extend(history.origins);
    origins.sort_by_key(|origin| origin.before);
    History { names: names(past, &declared.was, |was| &was.former), origins: origins.leak(), ..history }
}

fn resource(past: &Past, declared: &'static ResourcePast) -> History {
    let schema = past.schema;
    let listed = |names: fn(&overrides::FormerResource) -> &Vec<Text>| {
        let names = declared.was.iter().flat_map(|was| names(was));
        let known = names.filter(|name| is_among(**name, schema.attributes));
        &*known.map(|name| name.value).collect::<Vec<_>>().leak()
    };
    let kept = declared.was.iter().flat_map(|was| &was.former.kept);
    let mut history = History {
        find_by: listed(|was| &was.find_by),
        lacked: listed(|was| &was.lacked),
        ..attributes(past, &declared.removals.removed, kept)
    };
    // Counted before the former type names are added, since a new name leaves stored attributes as they are.
    let first_release = past.predecessor.map(|predecessor| predecessor.before);
    let later: BTreeSet<_> = history.releases().filter(|release| Some(*release) > first_release).collect();
    history.revisions = later.len() as u32;
    history.revised_in = Vec::from_iter(later).leak();

    history.names = names(past, &declared.was, |was| &was.former);
    let advice =
        leak_str(format!("Use `{}`. The provider's `migrate` command makes the change.", schema.name));
    history.aliases = history.names.iter().map(|(name, _)| (*name, advice)).collect::<Vec<_>>().leak();

    // State that can't be told from today's needs nothing done to it.
    let inherited = History { predecessor: past.predecessor, ..history };
    let has_old_keys = !predecessor_keys(&Schema { history: inherited, ..schema }).is_empty();
    if has_old_keys || !history.lacked.is_empty() { inherited } else { history }
}

/// The part of a history that is about attributes.
fn attributes<'a>(
    past: &Past,
    removed: &Table<At<overrides::Removal>>,
    kept: impl Iterator<Item = &'a Text>,
) -> History {
    let history =
        History { origins: origin::all(past).leak(), removals: removals(past, removed), ..History::BLANK };
    History { kept: still_kept(past, &history, kept), ..history }
}

fn names<T>(past: &Past, was: &[At<T>], former: fn(&T) -> &FormerType) -> &'static [(&'static str, Release)] {
    let name = |was: &At<T>| {
        let former = former(was);
        Some((past.type_name(former.name?), past.before(former.before, was.place)))
    };
    was.iter().filter_map(name).collect::<Vec<_>>().leak()
}

fn still_kept<'a>(
    past: &Past,
    history: &History,
    kept: impl Iterator<Item = &'a Text>,
) -> &'static [&'static str] {
    let check = |path: &Text| {
        let (parent, name) = split(path.value);
        let exists = attributes_at(&past.schema, parent).iter().any(|attribute| attribute.name == name);
        let has_successor =
            history.origins.iter().any(|it| it.parent == parent && it.reads().any(|read| read == name));
        if !exists && !has_successor && history.removal(parent, name).is_none() {
            path.place.error(
                format!("`{}` is no longer kept", path.value),
                "correct the name, or declare its successor's `was`, or list it in `removed`",
            );
        }
        path.value
    };
    kept.map(check).collect::<Vec<_>>().leak()
}

fn removals(past: &Past, removed: &Table<At<overrides::Removal>>) -> &'static [Removal] {
    removed.iter().map(|(path, declared)| removal(past, path, declared)).collect::<Vec<_>>().leak()
}

fn removal(past: &Past, path: &'static str, declared: &At<overrides::Removal>) -> Removal {
    let (parent, name) = split(path);
    let place = declared.place;
    let siblings = attributes_at(&past.schema, parent);
    let today = siblings.iter().find(|attribute| attribute.name == name);
    match (declared.only, today) {
        _ if siblings.is_empty() => {
            place.error(
                format!("there is no object `{parent}`"),
                "give today's path to the object that held it",
            );
        }
        (None, Some(_)) if !declared.is_flawed => {
            place.error(
                format!("`{path}` still exists"),
                "remove this entry, or say with `only` what it has lost",
            );
        }
        (Some(_), None) => place.error(format!("`{path}` no longer exists at all"), "remove `only`"),
        (Some(Loss::Argument), Some(today)) if today.is_settable() => {
            place.error(format!("`{path}` can still be set"), "remove this entry");
        }
        _ => {}
    }
    Removal {
        parent,
        name,
        before: past.before(declared.before, place),
        loss: declared.only.unwrap_or(Loss::Attribute),
        advice: declared.advice.0,
        harmless: declared.harmless.clone().leak(),
        inert: declared.inert,
    }
}
