//! Registry pages, laid out as the registries expect, with every fact that the model has on an attribute.

mod facts;
mod import;
mod rules;
mod sections;
mod words;

use serde::Serialize;
use tfsmith_model::{Condition, Resource, Schema};

use self::facts::Owner;
use self::import::Import;
use self::sections::Section;
use super::job::{Job, job};
use super::links::page_path;
use super::markdown::Templates;
use super::scopes;
use crate::guides::Guide;
use crate::lower::{Kind, Model};

#[derive(Serialize, Default)]
struct Page<'a> {
    provider: &'a str,
    name: &'a str,
    /// "Resource", "Data Source" and so on. Empty for the index.
    kind: &'a str,
    category: &'a str,
    description: &'a str,
    deprecated: Option<&'a str>,
    /// What the reader needs to know before the example.
    notes: Vec<String>,
    /// Only the index lists them.
    guides: &'a [Guide],
    examples: Vec<&'a str>,
    rules: Vec<String>,
    /// The type's own attributes, then each nested object, depth first.
    sections: Vec<Section>,
    import: Option<Import>,
}

pub fn jobs<'a>(model: &'a Model, templates: &'a Templates) -> Vec<Job<'a>> {
    let provider = model.provider;
    let mut jobs = Vec::new();
    let mut add = |folder: &str, name: &str, page: Box<dyn FnOnce() -> Page<'a> + Send + 'a>| {
        let path = format!("docs/{}", page_path(provider, folder, name));
        jobs.push(job(path, move || templates.render("page.md.jinja", page())));
    };
    add("", "", Box::new(move || page(model, None, &provider.schema, None)));
    for (schema, resource) in provider.resource_types() {
        add("resources", schema.name, Box::new(move || resource_page(model, &schema, resource)));
    }
    for resource in provider.resources.iter().filter(|resource| resource.is_listable()) {
        add("list-resources", resource.schema.name, Box::new(move || list_page(model, resource)));
    }
    for (kind, schema) in model.schemas().filter(|(kind, _)| *kind != Kind::Resource) {
        add(kind.folder(), schema.name, Box::new(move || page(model, Some(kind), schema, None)));
    }
    jobs
}

fn page<'a>(model: &'a Model, kind: Option<Kind>, schema: &Schema, resource: Option<&Resource>) -> Page<'a> {
    let owner = match (kind, resource) {
        (None, _) => Owner::Provider(model.provider),
        (_, Some(resource)) => Owner::Resource(resource),
        _ => Owner::Other,
    };
    let folder = kind.map_or("provider".to_owned(), |kind| format!("{}/{}", kind.folder(), schema.name));
    let scopes = match kind {
        Some(Kind::DataSource) => model.provider.data_source(schema.name).and_then(scopes::of_data_source),
        Some(Kind::Action) => model.provider.action(schema.name).and_then(scopes::of_resource),
        Some(Kind::Ephemeral) => {
            model.provider.ephemeral_resource(schema.name).and_then(scopes::of_data_source)
        }
        _ => resource.and_then(scopes::of_resource),
    };
    let needs = match kind {
        Some(Kind::Action) => Some("Actions need Terraform 1.14 or later."),
        Some(Kind::Ephemeral) => Some("Ephemeral resources need Terraform 1.10 or OpenTofu 1.11, or later."),
        _ => None,
    };
    Page {
        provider: model.provider.schema.name,
        name: schema.name,
        kind: match kind {
            None => "",
            Some(Kind::Resource) => "Resource",
            Some(Kind::DataSource) => "Data Source",
            Some(Kind::Action) => "Action",
            Some(Kind::Ephemeral) => "Ephemeral Resource",
        },
        category: kind
            .and_then(|kind| model.categories.get(&(kind, schema.name)).copied())
            .unwrap_or_default(),
        description: schema.description,
        deprecated: schema.deprecated,
        notes: needs.map(str::to_owned).into_iter().chain(scopes).collect(),
        guides: if kind.is_none() { &model.guides } else { &[] },
        examples: examples(model, &folder),
        rules: rules::sentences(schema),
        sections: sections::of(schema.attributes, &[], owner),
        import: None,
    }
}

fn resource_page<'a>(model: &'a Model, schema: &Schema, resource: &Resource) -> Page<'a> {
    let mut page = page(model, Some(Kind::Resource), schema, Some(resource));
    if schema.name != resource.schema.name {
        // An alias only points to the page of its successor.
        return Page { category: "Deprecated", rules: Vec::new(), sections: Vec::new(), ..page };
    }
    page.notes.extend(resource.data_loss.map(|(when, loss)| match when {
        Condition::ALWAYS => format!("Replacing it destroys data. {loss}"),
        _ => format!("Replacing it destroys data when {when}. {loss}"),
    }));
    if let Some(effect) = resource.disruption {
        let names = words::names(schema.attributes.iter().filter(|it| it.disruptive).map(|it| it.name), "or");
        page.notes.push(format!("A change to {names} is made in place. {effect}"));
    }
    page.import = import::of(resource);
    page
}

fn list_page<'a>(model: &'a Model, resource: &Resource) -> Page<'a> {
    let page = page(model, Some(Kind::Resource), &resource.list_schema(), None);
    Page {
        kind: "List Resource",
        description: "Finds every such object for `terraform query`, which can write the configuration that imports them.",
        notes: ["`terraform query` needs Terraform 1.14 or later.".to_owned()]
            .into_iter()
            .chain(scopes::of_list(resource))
            .collect(),
        examples: examples(model, &format!("list-resources/{}", resource.schema.name)),
        sections: if resource.list_arguments.is_empty() { Vec::new() } else { page.sections },
        ..page
    }
}

/// The files in one folder of examples, the plainest name first.
fn examples<'a>(model: &'a Model, folder: &str) -> Vec<&'a str> {
    let prefix = format!("{folder}/");
    let mut files: Vec<_> =
        model.examples.range(prefix.clone()..).take_while(|(path, _)| path.starts_with(&prefix)).collect();
    files.sort_by_key(|(path, _)| path.len());
    files.into_iter().map(|(_, text)| text.as_str()).collect()
}
