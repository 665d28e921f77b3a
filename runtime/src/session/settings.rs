//! The provider block: arguments, then environment variables, then defaults.

mod connection;

use tfsmith_model::setting::{BASE_URL, CREDENTIALS, GRAPHQL_URL, TOKEN_URL};
use tfsmith_model::{Provider, Type, Value};

pub use self::connection::connection;
use crate::mapping::from_api;
use crate::{Diagnostic, Result, validate};

pub fn resolve(provider: &Provider, config: &Value) -> Result<Value> {
    let mut settings = Value::Map(Default::default());
    for attribute in provider.schema.attributes {
        let (name, configured) = (attribute.name, &config[attribute.name]);
        let text =
            from_environment(provider, name).filter(|_| !is_for_another_server(provider, config, name));
        // An unknown URL stays unknown, since the environment's may not be the one that the key is meant for.
        let is_unset = configured.is_empty() || configured.is_unknown() && CREDENTIALS.contains(&name);
        let value = match text {
            Some(text) if is_unset => parse(&attribute.kind, &text).ok_or_else(|| {
                let variable = provider.environment_variable(name).unwrap_or_default();
                Diagnostic::error("Invalid provider setting", format!("{variable} is not a valid `{name}`."))
            })?,
            _ if configured.is_empty() => {
                attribute.default.map(|default| default.value()).unwrap_or_default()
            }
            _ => configured.clone(),
        };
        settings.set(name, value);
    }
    validate::config(&provider.schema, &settings)
        .into_iter()
        .find(|found| found.is_error)
        .map_or(Ok(settings), Err)
}

fn from_environment(provider: &Provider, name: &str) -> Option<String> {
    std::env::var(provider.environment_variable(name)?).ok().filter(|text| !text.is_empty())
}

/// The environment's other URLs belong with its base URL. A block that names another server, as an alias
/// for staging does, must not send its key to the GraphQL URL of production.
fn is_for_another_server(provider: &Provider, config: &Value, name: &str) -> bool {
    let names_its_own = !config[BASE_URL].is_empty()
        && config[BASE_URL].as_str() != from_environment(provider, BASE_URL).as_deref();
    names_its_own && [GRAPHQL_URL, TOKEN_URL].contains(&name)
}

fn parse(kind: &Type, text: &str) -> Option<Value> {
    match kind.element() {
        Some(_) => Some(Value::List(text.split(',').map(|item| item.trim().into()).collect())),
        None => Some(from_api::scalar(kind, &text.into())).filter(|value| !value.is_null()),
    }
}
