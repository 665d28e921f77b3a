//! The settings of the provider block.

use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::{Api, Attribute, Auth, Check, Literal, Mode, Resource, Type, leak_str, setting};

use super::context::Context;
use crate::overrides::{Table, Text};

/// The runtime's own settings, each only where it has something to do.
pub fn built_in(context: &Context, api: &Api, resources: &[&Resource]) -> Vec<Attribute> {
    let any_attribute =
        |test: fn(&Attribute) -> bool| resources.iter().flat_map(|it| it.schema.attributes).any(test);
    let optional =
        |name, description| Attribute { name, description, mode: Mode::Optional, ..Attribute::BLANK };
    let api_key = Attribute {
        sensitive: true,
        ..optional(setting::API_KEY, "The API key. The environment keeps it out of plan files.")
    };
    let base_url = Attribute {
        default: context
            .overrides
            .provider
            .api
            .base_url
            .or_else(|| context.document.base_url())
            .map(Literal::Str),
        ..optional(setting::BASE_URL, "Where the API is. Plain http is allowed only on loopback.")
    };
    let graphql_url = api.graphql_path.map(|path| {
        optional(
            setting::GRAPHQL_URL,
            leak_str(format!("Where GraphQL is. Unless it is set, `{path}` under `base_url`.")),
        )
    });
    let request_timeout = Attribute {
        default: Some(Literal::Str("2m")),
        checks: &[Check::Duration],
        ..optional(
            setting::REQUEST_TIMEOUT,
            "How long a request may wait for an answer, and how long for its turn under the rate limit.",
        )
    };
    let max_retries = Attribute {
        kind: Type::Number,
        default: Some(Literal::Int(4)),
        checks: &[Check::Whole, Check::Min(0.0)],
        ..optional(
            setting::MAX_RETRIES,
            "How often a failed request is repeated, where that is safe. Waiting out a `Retry-After` does not count.",
        )
    };
    let live_attributes = any_attribute(|it| it.live).then_some(Attribute {
        kind: Type::Bool,
        default: Some(Literal::Bool(true)),
        ..optional(setting::LIVE_ATTRIBUTES, "Whether resources read the gauges that cost a request for each object. If not, those are null and a refresh needs far fewer calls.")
    });
    let accept = any_attribute(|it| it.name == UPGRADED_FROM).then_some(Attribute {
        kind: Type::List(&Type::String),
        ..optional(
            setting::ACCEPT_UPGRADE_CHANGES,
            "The ids of just-upgraded objects that the first plan may replace or restart, or `all`.",
        )
    });
    let api_key = (api.auth != Auth::None).then_some(api_key);
    [api_key, Some(base_url), graphql_url, Some(request_timeout), Some(max_retries), live_attributes, accept]
        .into_iter()
        .flatten()
        .collect()
}

/// The environment variable of each of `settings`.
pub fn environment(
    declared: &Table<Text>,
    provider: &str,
    settings: &[Attribute],
) -> &'static [(&'static str, &'static str)] {
    let names: Vec<_> = settings.iter().map(|setting| setting.name).collect();
    for (name, variable) in declared.iter().filter(|(name, _)| !names.contains(name)) {
        variable.place.unknown("setting", name, &names);
    }
    let variable = |name| match declared.get(name) {
        Some(variable) => variable.value,
        None => leak_str(format!("{provider}_{name}").to_uppercase()),
    };
    names.iter().map(|&name| (name, variable(name))).collect::<Vec<_>>().leak()
}
