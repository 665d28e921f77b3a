//! A resource of which the account always has exactly one, so that "creating" it overwrites what is there.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource, Value};

use crate::engine::{Behaviour, Plan, Verb};
use crate::http::Patience;
use crate::mapping::equivalence::equivalent;
use crate::mapping::from_api;
use crate::{Diagnostic, remote, words};

pub struct Singleton;

#[async_trait]
impl Behaviour for Singleton {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.is_singleton()
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        if plan.verb == Verb::Create { Vec::from_iter(overwrite(plan).await) } else { Vec::new() }
    }
}

async fn overwrite(plan: &Plan<'_>) -> Option<Diagnostic> {
    let schema = &plan.resource.schema;
    let object = remote::fetch(plan.session, plan.resource, &plan.config, Patience::Brief).await.ok()??;
    let current = from_api::attributes(schema.attributes, &object, &Value::Null);
    let mut configured =
        schema.attributes.iter().filter(|it| it.is_sent() && !plan.config[it.name].is_null());
    configured.find_map(|attribute| {
        let lost = lost(attribute, &plan.config[attribute.name], &current[attribute.name]);
        (!lost.is_empty()).then(|| {
            let detail = format!(
                "It exists already, and this plan may drop from `{}`: {}\n\nTo keep that, add it to the configuration.",
                attribute.name,
                words::shown(attribute, &lost)
            );
            Diagnostic::warning(format!("Creating {} overwrites it", schema.name), detail).on(attribute.name)
        })
    })
}

/// The part of the current value that the wanted one lacks.
fn lost(attribute: &Attribute, wanted: &Value, current: &Value) -> Value {
    let alone = |item: &Value| Value::List(vec![item.clone()]);
    let is_kept =
        |item: &Value| wanted.items().iter().any(|kept| equivalent(attribute, &alone(kept), &alone(item)));
    match current {
        Value::List(items) => Value::List(items.iter().filter(|item| !is_kept(item)).cloned().collect()),
        _ if equivalent(attribute, wanted, current) => Value::Null,
        _ => current.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use tfsmith_model::Type;

    use super::*;

    #[test]
    fn only_the_items_that_the_configuration_lacks_are_lost() {
        let keys = Attribute { kind: Type::Set(&Type::String), trimmed: true, ..Attribute::BLANK };
        assert_eq!(lost(&keys, &json!(["a\n"]).into(), &json!(["a", "b"]).into()), json!(["b"]).into());
    }
}
