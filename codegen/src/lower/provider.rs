//! Lowers `provider.yaml`, and every type under it.

use std::collections::BTreeMap;

use tfsmith_model::{Api, Check, Provider, Resource, leak, leak_str};

use super::behaviour::job;
use super::binding::Mapping;
use super::context::Context;
use super::level::Level;
use super::lowering::Lowering;
use super::schema::Heading;
use super::views::Views;
use super::{action, api, data_source, history, parents, resource, settings};
use crate::overrides::{At, Declaration, Kind, Text};

type Categories = BTreeMap<(Kind, &'static str), &'static str>;

pub fn lower(context: &Context) -> (&'static Provider, Categories) {
    let declared = &context.overrides.provider;
    let name = identifier("name", declared.name.0, "^[a-z][a-z0-9]*$", "acme");
    let source =
        identifier("source", declared.source.0, "^[a-z0-9]+(-[a-z0-9]+)*/[a-z][a-z0-9]*$", "acme/acme");
    let version = identifier("version", declared.version.0, r"^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$", "1.0.0");

    let jobs = job::lower(context);
    let mut resources = Vec::new();
    let mut data_sources = Vec::new();
    let mut actions = Vec::new();
    let mut ephemeral_resources = Vec::new();
    let mut categories = Categories::new();
    for ((kind, short_name), declaration) in &context.overrides.types {
        let type_name = leak_str(format!("{name}_{short_name}"));
        if let Some(category) = declaration.shared().and_then(|shared| shared.category) {
            categories.insert((*kind, type_name), category.0);
        }
        let lowering = Lowering::new(context, type_name, declaration.place());
        match declaration {
            Declaration::Resource(declared) => resources.extend(resource::lower(lowering, declared)),
            Declaration::DataSource(declared) => {
                data_sources.extend(data_source::lower(lowering, declared).map(leak));
            }
            Declaration::Action(declared) => actions.extend(action::lower(lowering, declared).map(leak)),
            Declaration::Ephemeral(declared) => {
                ephemeral_resources.extend(data_source::lower_ephemeral(lowering, declared).map(leak));
            }
            Declaration::Unusable(_) => {}
        }
    }

    declared.uses.iter().for_each(|operation| context.offer_to_hooks(operation));
    let resources = parents::add(context, &resources);
    let api = Api { jobs, ..api::lower(context) };
    let mut lowering = Lowering::new(context, name, declared.place);
    let mut attributes = settings::built_in(context, &api, &resources);
    let environment = settings::environment(&declared.environment, name, &attributes);
    for (reserved, setting) in
        declared.settings.iter().filter(|(name, _)| ["alias", "source", "version"].contains(name))
    {
        setting
            .place
            .error(format!("Terraform reserves `{reserved}` in a provider block"), "choose another name");
    }
    let mapping = Mapping::table(declared.place, "settings", &declared.settings);
    for setting in lowering.attributes(&Views::default(), &mapping, &Level::top(false)) {
        lowering.add(&mut attributes, setting);
    }
    check_all_used(context, &resources);
    let heading = Heading {
        description: declared.description.map(|it| it.0),
        summary: Some(leak_str(format!("Manages {name} through its API."))),
        deprecated: None,
        rules: &declared.rules,
    };
    let provider = Provider {
        schema: lowering.finish(attributes, heading, history::Of::Provider(&declared.past)),
        source,
        version,
        environment,
        api,
        resources: resources.leak(),
        data_sources: data_sources.leak(),
        actions: actions.leak(),
        ephemeral_resources: ephemeral_resources.leak(),
    };
    (leak(provider), categories)
}

fn identifier(key: &str, declared: Option<Text>, pattern: &'static str, example: &str) -> &'static str {
    let Some(At { value, place, .. }) = declared else { return "" };
    if !Check::Pattern(pattern).allows(&value.into()) {
        let help = format!("write something like `{example}`");
        place.error(format!("`{value}` can't be a provider's {key}"), help);
    }
    value
}

/// Declarations that only types can use are mistakes if none does.
fn check_all_used(context: &Context, resources: &[&Resource]) {
    // A type that could not be lowered may be the user.
    if context.report.has_problems() {
        return;
    }
    let api = &context.overrides.provider.api;
    let operations = context.operations.borrow();
    let mut unused = Vec::new();
    for (name, operation) in context.overrides.graphql.iter().flatten() {
        if let Some(operation) = operation
            && !operations.has(name)
        {
            unused.push((*name, operation.place));
        }
    }
    for (name, catalog) in &api.catalogs {
        if !context.catalogs.borrow().contains(name) {
            unused.push((name, catalog.place));
        }
    }
    if let Some(paging) = &api.paging
        && !operations.has_paging()
    {
        unused.push(("paging", paging.place));
    }
    for (name, place) in unused {
        place.error(format!("nothing uses `{name}`"), "use it, or remove it");
    }

    let names: Vec<_> = resources.iter().flat_map(|it| it.schema.attributes).map(|it| it.name).collect();
    let hints = api.errors.iter().flat_map(|errors| errors.hints.values());
    for name in hints.flat_map(|hint| &hint.attributes).filter(|name| !names.contains(&name.value)) {
        name.place.unknown("attribute", name.value, &names);
    }
}
