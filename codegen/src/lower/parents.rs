//! Finds the reads above each resource's object, which tell a real 404 from a wrong base URL.

use std::collections::BTreeMap;

use tfsmith_model::{Call, Method, Operation, Resource, leak, leak_str};

use super::context::Context;
use crate::openapi::Route;

/// It comes after all types are lowered, so that it shares the operations that they use.
pub fn add(context: &Context, resources: &[Resource]) -> Vec<&'static Resource> {
    let reads = context.document.routes.iter().filter(|(_, route)| route.method == Method::Get);
    let reads: BTreeMap<_, _> = reads.map(|(name, route)| (route.pattern(), (name, route))).collect();
    let parents = |addressing: Call| {
        let pattern =
            context.document.routes.get(addressing.operation.name).map(Route::pattern).unwrap_or_default();
        let above =
            pattern.rmatch_indices('/').filter_map(|(end, _)| reads.get(&pattern[..end]).filter(|_| end > 0));
        let call = |(name, route): &(&String, &Route)| {
            let operation = operation(context, name, route);
            let attributes = addressing.keys.iter().map(|(_, attribute)| *attribute);
            let keys = operation.path_parameters().zip(attributes).collect::<Vec<_>>().leak();
            Call { operation, keys, ..Call::BLANK }
        };
        &*above.map(call).collect::<Vec<_>>().leak()
    };
    let with_parents = |resource: &Resource| {
        let needs_none = resource.is_listable() || resource.is_singleton();
        let addressing = resource.list.or(resource.read).filter(|_| !needs_none);
        leak(Resource { parents: addressing.map(parents).unwrap_or_default(), ..*resource })
    };
    resources.iter().map(with_parents).collect()
}

/// Only its status matters, so nothing else of it is read from the document.
fn operation(context: &Context, name: &str, route: &Route) -> &'static Operation {
    let server = context.document.own_server(route);
    let operation = Operation { name: leak_str(name), path: route.path, server, ..Operation::BLANK };
    context.operations.borrow_mut().borrow_or_intern(operation)
}
