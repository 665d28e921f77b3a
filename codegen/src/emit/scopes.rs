//! What a type's page says about the scopes that a key needs for it.

use std::collections::BTreeSet;

use tfsmith_model::{Attribute, Call, DataSource, Resource};

pub fn of_resource(resource: &Resource) -> Option<String> {
    let roles = [
        Some(resource.create),
        resource.read,
        resource.update,
        resource.delete,
        resource.list,
        resource.watch,
    ];
    let transitions =
        resource.run_state.iter().flat_map(|it| it.transitions).map(|transition| transition.call);
    let calls =
        roles.into_iter().flatten().chain(transitions).chain(resource.shims.iter().map(|shim| shim.call));
    note(calls, resource.schema.attributes)
}

pub fn of_data_source(source: &DataSource) -> Option<String> {
    let calls = [source.read].into_iter().chain(source.lookup.map(|lookup| lookup.list));
    note(calls.chain(source.shims.iter().map(|shim| shim.call)), &[])
}

pub fn of_list(resource: &Resource) -> Option<String> {
    note(resource.list.into_iter(), &[])
}

fn note(calls: impl Iterator<Item = Call>, attributes: &[Attribute]) -> Option<String> {
    let needed: BTreeSet<_> = calls.filter_map(|call| call.operation.scope).collect();
    let for_checks: BTreeSet<_> =
        catalog_scopes(attributes).into_iter().filter(|it| !needed.contains(it)).collect();
    let mut note = format!("The API key needs {}.", listed(&needed)?);
    if let Some(scopes) = listed(&for_checks) {
        note += &format!(" Without {scopes}, values are not checked against the catalog at plan time.");
    }
    Some(note)
}

fn catalog_scopes(attributes: &[Attribute]) -> Vec<&'static str> {
    let of = |it: &Attribute| {
        it.catalog.and_then(|catalog| catalog.list.scope).into_iter().chain(catalog_scopes(it.kind.members()))
    };
    attributes.iter().flat_map(of).collect()
}

fn listed(scopes: &BTreeSet<&str>) -> Option<String> {
    let quoted: Vec<_> = scopes.iter().map(|scope| format!("`{scope}`")).collect();
    Some(match quoted.split_last()? {
        (only, []) => format!("the scope {only}"),
        (last, others) => format!("the scopes {} and {last}", others.join(", ")),
    })
}
