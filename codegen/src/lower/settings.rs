//! The settings of the provider block.

use fluent_uri::Iri;
use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::{Api, Attribute, Auth, Check, Literal, Mode, Resource, Type, leak_str, setting};

use super::context::Context;
use crate::overrides::{Table, Text};

/// The runtime's own settings, each only where it has something to do.
pub fn built_in(context: &Context, api: &Api, resources: &[&Resource]) -> Vec<Attribute> {
    let any_attribute =
        |test: fn(&Attribute) -> bool| resources.iter().flat_map(|it| it.schema.attributes).any(test);
    let base_url = Attribute {
        default: context
            .overrides
            .provider
            .api
            .base_url
            .map(checked_url)
            .or_else(|| context.document.base_url())
            .map(Literal::Str),
        ..optional(setting::BASE_URL, "Where the API is.")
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
    let live_attributes = any_attribute(|it| it.live || it.gauge).then_some(Attribute {
        kind: Type::Bool,
        ..optional(setting::LIVE_ATTRIBUTES, "Unset, a resource's gauges are as of its last write or start, and its addresses are current. `true` refreshes the gauges too. `false` leaves null all that costs a request for each object.")
    });
    let accept = any_attribute(|it| it.name == UPGRADED_FROM).then_some(Attribute {
        kind: Type::List(&Type::String),
        ..optional(
            setting::ACCEPT_UPGRADE_CHANGES,
            "The ids of just-upgraded objects that the first plan may replace or restart, or `all`.",
        )
    });
    let allow_plain_http = Attribute {
        kind: Type::Bool,
        default: Some(Literal::Bool(false)),
        ..optional(
            setting::ALLOW_PLAIN_HTTP,
            "Whether URLs off loopback may be plain http, on which anyone on the way can read the credentials.",
        )
    };
    let ca_certificate = optional(
        setting::CA_CERTIFICATE,
        "Certificates in PEM form, to trust beside the system's authorities.",
    );
    let always = [base_url, allow_plain_http, ca_certificate, request_timeout, max_retries];
    let sometimes = [graphql_url, live_attributes, accept].into_iter().flatten();
    credentials(api.auth).into_iter().chain(always).chain(sometimes).collect()
}

fn credentials(auth: Auth) -> Vec<Attribute> {
    let secret = |name, what: &str| Attribute {
        sensitive: true,
        ..optional(name, leak_str(format!("{what} The environment keeps it out of plan files.")))
    };
    match auth {
        Auth::None => Vec::new(),
        Auth::Bearer | Auth::Header(_) => vec![secret(setting::API_KEY, "The API key.")],
        Auth::Prefixed(..) | Auth::Query(_) => {
            vec![secret(setting::API_KEY, &format!("The API key, which is sent in {auth}."))]
        }
        Auth::Basic => vec![
            optional(setting::USERNAME, "The name for Basic authentication."),
            secret(setting::PASSWORD, "The password for Basic authentication."),
        ],
        Auth::Signed => vec![
            secret(setting::API_KEY, "The key that requests are signed in the name of."),
            secret(setting::API_SECRET, "The secret that requests are signed with."),
        ],
        Auth::ClientCredentials(token_url, scopes) => {
            let place = if token_url.contains("://") {
                "while `base_url` is the default"
            } else {
                "on the host of `base_url`"
            };
            let scopes = scopes.iter().map(|scope| Literal::Str(scope)).collect::<Vec<_>>();
            vec![
                optional(setting::CLIENT_ID, "The OAuth client's id."),
                secret(setting::CLIENT_SECRET, "The OAuth client's secret."),
                optional(
                    setting::TOKEN_URL,
                    leak_str(format!(
                        "Where access tokens come from. Unless it is set, `{token_url}` {place}."
                    )),
                ),
                Attribute {
                    kind: Type::List(&Type::String),
                    default: (!scopes.is_empty()).then(|| Literal::List(scopes.leak())),
                    ..optional(setting::SCOPES, "What access tokens are asked for.")
                },
                secret(setting::API_KEY, "An access token to use as it is, if `client_id` is not set."),
            ]
        }
    }
}

fn optional(name: &'static str, description: &'static str) -> Attribute {
    Attribute { name, description, mode: Mode::Optional, ..Attribute::BLANK }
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

fn checked_url(declared: Text) -> &'static str {
    let is_usable = Iri::parse(declared.value).is_ok_and(|url| {
        let is_http = ["http", "https"].iter().any(|it| url.scheme().as_str().eq_ignore_ascii_case(it));
        is_http && url.authority().is_some_and(|it| !it.host().is_empty())
    });
    if !is_usable {
        declared.place.error("this is not an HTTP URL", "write it in full, as in `https://api.example.com`");
    }
    declared.value
}
