//! The migration tables and guide, from the same history that the upgrade and the rewriter follow.

mod notes;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use tfsmith_migrate::Options;
use tfsmith_model::history::{attributes_at, child_path};
use tfsmith_model::{Attribute, Former, Loss, Provider, Release, Schema, Value, leak};

use self::notes::{describe, describe_removal, is_renamed};
use super::job::{Job, job};
use super::markdown::Templates;
use crate::lower::Model;

/// The folder, below the examples, of configurations for earlier releases and samples of catalogs.
const EXAMPLES: &str = "migration/";

pub fn jobs<'a>(model: &'a Model, templates: &'a Templates) -> Vec<Job<'a>> {
    let Some(tables) = tables(model.provider).map(leak) else { return Vec::new() };
    let json = move || {
        serde_json::to_string_pretty(tables).map(|text| text + "\n").map_err(|error| error.to_string())
    };
    let guide = move || templates.render("migration.md.jinja", guide(model, tables)?);
    let page = move || templates.render("migration-tables.md.jinja", tables);
    vec![
        job("migration/tables.json", json),
        job("migration/tables.md", page),
        job("docs/guides/migration.md", guide),
    ]
}

#[derive(Serialize)]
struct Guide {
    tables: &'static Tables,
    /// By the name of the resource type that each shows.
    examples: BTreeMap<String, Example>,
    /// Those whose file is named after no type, by that name in words.
    general_examples: BTreeMap<String, Example>,
}

#[derive(Serialize)]
struct Tables {
    provider: &'static str,
    source: &'static str,
    predecessor: Option<&'static str>,
    release: String,
    types: Vec<Table>,
    added_types: Vec<(&'static str, &'static str)>,
    removed_types: Vec<RemovedRow>,
    deprecated: Vec<DeprecatedRow>,
}

#[derive(Serialize)]
struct Table {
    kind: &'static str,
    name: &'static str,
    /// Each with the release that gave it up.
    former_names: Vec<(&'static str, String)>,
    find_by: &'static [&'static str],
    rows: Vec<Row>,
    kept: Vec<&'static str>,
    /// Attributes that the predecessor did not have.
    added: Vec<String>,
}

/// A former attribute, or an argument that has become required.
#[derive(Serialize)]
struct Row {
    /// `renamed`, `reshaped`, `moved`, `removed` or `required`.
    change: &'static str,
    former: Option<String>,
    today: Option<String>,
    changed_in: String,
    note: String,
}

#[derive(Serialize)]
struct RemovedRow {
    kind: &'static str,
    name: &'static str,
    changed_in: String,
    advice: &'static str,
}

#[derive(Serialize)]
struct DeprecatedRow {
    kind: &'static str,
    name: String,
    advice: &'static str,
}

#[derive(Serialize)]
struct Example {
    before: String,
    after: String,
}

fn guide(model: &Model, tables: &'static Tables) -> Result<Guide, String> {
    let mut guide = Guide { tables, examples: BTreeMap::new(), general_examples: BTreeMap::new() };
    for (name, example) in examples(model.provider, &model.examples)? {
        let type_name = format!("{}_{name}", model.provider.schema.name);
        match model.provider.resource(&type_name) {
            Some(_) => guide.examples.insert(type_name, example),
            None => guide.general_examples.insert(name.replace('_', " "), example),
        };
    }
    Ok(guide)
}

/// `None` if the provider has no past.
fn tables(provider: &Provider) -> Option<Tables> {
    let resources = provider.resources.iter().map(|resource| ("resource", &resource.schema));
    let sources = provider.data_sources.iter().map(|source| ("data source", &source.schema));
    let schemas: Vec<_> =
        std::iter::once(("provider", &provider.schema)).chain(resources).chain(sources).collect();
    let latest = schemas.iter().flat_map(|(_, schema)| schema.history.releases()).max()?;

    let mut deprecated = Vec::new();
    for &(kind, schema) in &schemas {
        deprecated.extend(schema.deprecated.map(|advice| DeprecatedRow {
            kind,
            name: schema.name.to_owned(),
            advice,
        }));
        deprecated_attributes(kind, schema.name, schema.attributes, &mut deprecated);
    }
    let removed_types = provider.schema.history.removed_types.iter().map(|removed| RemovedRow {
        kind: if removed.is_data { "data source" } else { "resource" },
        name: removed.name,
        changed_in: release(removed.before),
        advice: removed.advice,
    });
    let predecessor = provider.schema.history.predecessor;
    let actions = provider.actions.iter().map(|action| ("action", &action.schema));
    let added_types = schemas[1..].iter().copied().chain(actions).filter(|(_, schema)| {
        predecessor.is_some_and(|it| {
            schema.history.kept.is_empty() && schema.history.releases().all(|release| release > it.before)
        })
    });
    let tables = schemas.iter().map(|(kind, schema)| table(kind, schema));
    Some(Tables {
        provider: provider.schema.name,
        source: provider.source,
        predecessor: predecessor.map(|predecessor| predecessor.name),
        release: release(latest),
        types: tables
            .filter(|table| {
                !table.rows.is_empty() || !table.former_names.is_empty() || !table.kept.is_empty()
            })
            .collect(),
        added_types: added_types.map(|(kind, schema)| (kind, schema.name)).collect(),
        removed_types: removed_types.collect(),
        deprecated,
    })
}

/// What the rewriter makes of each example, by the name of its file.
fn examples(
    provider: &Provider,
    files: &BTreeMap<String, String>,
) -> Result<BTreeMap<String, Example>, String> {
    let sample = |_, source: &str| {
        let path = format!("{EXAMPLES}{source}.json");
        serde_json::from_str::<Value>(files.get(&path).ok_or(format!("the examples have no {path}"))?)
            .map_err(|error| format!("{path}: {error}"))
    };
    let mut examples = BTreeMap::new();
    for (path, before) in files {
        let Some(name) = path.strip_prefix(EXAMPLES).and_then(|file| file.strip_suffix(".tf")) else {
            continue;
        };
        let migration = tfsmith_migrate::plan_text(
            provider,
            Path::new(path),
            before,
            Options { can_move: true, read: Some(&sample) },
        );
        let change = migration.map_err(|errors| errors[0].to_string())?.changes.pop();
        let after = change.ok_or(format!("{path}: this example has nothing to migrate"))?.after;
        examples.insert(name.to_owned(), Example { before: before.clone(), after });
    }
    Ok(examples)
}

fn table(kind: &'static str, schema: &Schema) -> Table {
    let history = &schema.history;
    let carried = history.origins.iter().flat_map(|origin| {
        let row = move |former: Option<&Former>| Row {
            change: match former {
                None => "required",
                Some(former) if !former.member.is_empty() => "moved",
                Some(former) if is_renamed(origin, former) => "renamed",
                Some(_) => "reshaped",
            },
            former: former.map(|former| child_path(origin.parent, former.name)),
            today: Some(
                [origin.parent, origin.attribute, former.map_or("", |former| former.member)]
                    .into_iter()
                    .filter(|step| !step.is_empty())
                    .collect::<Vec<_>>()
                    .join("."),
            ),
            changed_in: release(origin.before),
            note: describe(origin, former),
        };
        origin.sources.iter().map(Some).chain(origin.sources.is_empty().then_some(None)).map(row)
    });
    let removed = history.removals.iter().map(|removal| Row {
        change: "removed",
        former: Some(child_path(removal.parent, removal.name)),
        today: (removal.loss != Loss::Attribute).then(|| child_path(removal.parent, removal.name)),
        changed_in: release(removal.before),
        note: describe_removal(removal),
    });
    let mut rows: Vec<_> = carried.chain(removed).collect();
    rows.sort_by_key(|row| (row.former.is_none(), row.former.clone()));
    Table {
        kind,
        name: schema.name,
        former_names: history.names.iter().map(|(name, before)| (*name, release(*before))).collect(),
        find_by: history.find_by,
        kept: history
            .kept
            .iter()
            .copied()
            .filter(|path| rows.iter().all(|row| row.former.as_deref() != Some(path)))
            .collect(),
        added: if history.kept.is_empty() { Vec::new() } else { added(schema, &rows, "") },
        rows,
    }
}

/// The attributes of the object at `parent` that neither were kept nor have a past.
fn added(schema: &Schema, rows: &[Row], parent: &str) -> Vec<String> {
    let carried = rows.iter().filter(|row| row.former.is_some()).filter_map(|row| row.today.as_deref());
    let known: Vec<_> = carried.chain(schema.history.kept.iter().copied()).collect();
    let paths = attributes_at(schema, parent).iter().map(|attribute| child_path(parent, attribute.name));
    let news =
        paths.flat_map(|path| match known.iter().any(|known| known.starts_with(&format!("{path}."))) {
            true => added(schema, rows, &path),
            false => Vec::from_iter((!known.contains(&path.as_str())).then_some(path)),
        });
    news.collect()
}

fn deprecated_attributes(
    kind: &'static str,
    parent: &str,
    attributes: &[Attribute],
    rows: &mut Vec<DeprecatedRow>,
) {
    for attribute in attributes {
        let name = child_path(parent, attribute.name);
        deprecated_attributes(kind, &name, attribute.kind.members(), rows);
        rows.extend(attribute.deprecated.map(|advice| DeprecatedRow { kind, name, advice }));
    }
}

fn release((major, minor): Release) -> String {
    format!("{major}.{minor}")
}
