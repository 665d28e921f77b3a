//! The provider block: arguments, then environment variables, then defaults.

use std::net::IpAddr;

use reqwest::Url;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue, USER_AGENT};
use tfsmith_model::setting::{API_KEY, BASE_URL, GRAPHQL_URL, MAX_RETRIES, REQUEST_TIMEOUT};
use tfsmith_model::{Auth, Provider, Type, Value, parse_duration};

use crate::engine::{observe, validate};
use crate::http::Connection;
use crate::{Diagnostic, Result};

pub fn resolve(provider: &Provider, config: &Value) -> Result<Value> {
    let mut settings = Value::Map(Default::default());
    for attribute in provider.schema.attributes {
        let (name, configured) = (attribute.name, &config[attribute.name]);
        let variable = provider.environment_variable(name);
        let text = variable.and_then(|variable| std::env::var(variable).ok()).filter(|text| !text.is_empty());
        // An unknown URL stays unknown, since the environment's may not be the one that the key is meant for.
        let is_unset = configured.is_empty() || configured.is_unknown() && name == API_KEY;
        let value = match text {
            Some(text) if is_unset => parse(&attribute.kind, &text).ok_or_else(|| {
                let variable = variable.unwrap_or_default();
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

fn parse(kind: &Type, text: &str) -> Option<Value> {
    match kind.element() {
        Some(_) => Some(Value::List(text.split(',').map(|item| item.trim().into()).collect())),
        None => Some(observe::scalar(kind, &text.into())).filter(|value| !value.is_null()),
    }
}

pub fn connection(provider: &Provider, settings: &Value) -> Result<Connection> {
    let missing = |name: &str| {
        let variable =
            provider.environment_variable(name).map(|it| format!(", or the environment variable {it}"));
        let detail = format!("Set `{name}` in the provider block{}.", variable.unwrap_or_default());
        Diagnostic::error(format!("Missing {}", if name == API_KEY { "API key" } else { name }), detail)
            .on(name)
    };
    let base_url = url(settings, BASE_URL)?.ok_or_else(|| missing(BASE_URL))?;
    let graphql_url = url(settings, GRAPHQL_URL)?.or_else(|| {
        let mut url = base_url.clone();
        url.set_path(&format!("{}{}", base_url.path().trim_end_matches('/'), provider.api.graphql_path?));
        Some(url)
    });

    let agent = format!("terraform-provider-{}/{} (tfsmith)", provider.schema.name, provider.version);
    let mut headers = HeaderMap::from_iter(HeaderValue::try_from(agent).map(|agent| (USER_AGENT, agent)));
    // A key read from a file often ends in a newline.
    let api_key = settings[API_KEY].as_str().unwrap_or_default().trim().to_owned();
    let credential = match provider.api.auth {
        Auth::None => None,
        _ if api_key.is_empty() => return Err(missing(API_KEY)),
        Auth::Bearer => Some((AUTHORIZATION.as_str(), format!("Bearer {api_key}"))),
        Auth::Header(name) => Some((name, api_key.clone())),
    };
    if let Some((name, value)) = credential {
        let (Ok(name), Ok(mut value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) else {
            let detail = "The key holds characters that an HTTP header can't carry.";
            return Err(Diagnostic::error("Invalid API key", detail).on(API_KEY));
        };
        value.set_sensitive(true);
        headers.insert(name, value);
    }

    // A limit that is unknown during a plan has its default until the apply.
    let limit = |name| match (&settings[name], provider.schema.attribute(name).and_then(|it| it.default)) {
        (Value::Unknown, Some(default)) => default.value(),
        (value, _) => value.clone(),
    };
    let timeout =
        limit(REQUEST_TIMEOUT).as_str().and_then(parse_duration).ok_or_else(|| missing(REQUEST_TIMEOUT))?;
    let max_retries = limit(MAX_RETRIES).as_f64().unwrap_or_default() as u32;
    Ok(Connection { base_url, graphql_url, api_key, headers, timeout, max_retries })
}

fn url(settings: &Value, name: &str) -> Result<Option<Url>> {
    let Some(text) = settings[name].as_str() else { return Ok(None) };
    // The URL is not quoted, in case it holds a key.
    let invalid = |why: &str| Diagnostic::error(format!("Invalid {name}"), why).on(name);
    let url = Url::parse(text).map_err(|error| invalid(&format!("It is not a URL: {error}.")))?;
    let host = url.host_str().unwrap_or_default();
    let is_loopback = host == "localhost"
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
    match url.scheme() {
        _ if !url.username().is_empty() || url.password().is_some() || url.query().is_some() => {
            Err(invalid("It may hold neither credentials nor a query. The key belongs in `api_key`."))
        }
        "https" => Ok(Some(url)),
        "http" if is_loopback => Ok(Some(url)),
        "http" => {
            Err(invalid("Plain http would expose the API key, so it is allowed only on loopback. Use https."))
        }
        _ => Err(invalid("It must start with https://.")),
    }
}
