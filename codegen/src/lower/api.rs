//! How the provider talks to the API: its credentials and its errors.

use tfsmith_model::{Api, Auth, Condition, Hint};

use super::conditions;
use super::context::Context;
use super::fields::plain_pointer;
use crate::overrides::{self, At};

pub fn lower(context: &Context) -> Api {
    let api =
        Api { auth: auth(context), graphql_path: graphql_path(context), gone: &[404, 410], ..Api::BLANK };
    let Some(errors) = &context.overrides.provider.api.errors else { return api };
    let own_error = |own| conditions::lower(own, &mut |path, _| plain_pointer(path.value));
    let gone = errors.gone.as_ref().map_or(api.gone, |declared| statuses(declared.iter().copied()));
    for status in errors.busy.iter().filter(|status| gone.contains(&status.0)) {
        let message = format!("{} also says that an object is gone", status.0);
        status.place.error(message, "remove it from `busy`, or give a `gone` without it");
    }
    Api {
        own_error: errors.own.as_ref().map_or(Condition::ALWAYS, own_error),
        error_detail: errors.detail.map(plain_pointer),
        error_list: errors.list.map(plain_pointer),
        field_prefix: errors.field_prefix,
        gone,
        busy: statuses(errors.busy.iter().map(|status| status.value)),
        orphan_risk: errors.orphan_risk,
        hints: errors.hints.iter().map(|(name, declared)| hint(name, declared)).collect::<Vec<_>>().leak(),
        ..api
    }
}

fn statuses(declared: impl Iterator<Item = overrides::ErrorStatus>) -> &'static [u16] {
    declared.map(|status| status.0).collect::<Vec<_>>().leak()
}

fn auth(context: &Context) -> Auth {
    let provider = &context.overrides.provider;
    match &provider.api.auth {
        Some(overrides::Auth::None) => Auth::None,
        Some(overrides::Auth::Bearer) => Auth::Bearer,
        Some(overrides::Auth::Basic) => Auth::Basic,
        Some(overrides::Auth::Signed) => Auth::Signed,
        Some(overrides::Auth::Scheme(declared)) => scheme(declared),
        None => context.document.auth().unwrap_or_else(|| {
            if !provider.place.has(&["auth"]) {
                provider.place.error(overrides::Auth::UNCLEAR, overrides::Auth::HELP);
            }
            Auth::None
        }),
    }
}

fn scheme(declared: &'static At<overrides::Scheme>) -> Auth {
    let overrides::Scheme { header, prefix, query, token_url, ref scopes } = declared.value;
    match (header, prefix, query, token_url, &scopes[..]) {
        (Some(header), None, None, None, []) => Auth::Header(header),
        (Some(header), Some(prefix), None, None, []) => Auth::Prefixed(header, prefix.trim()),
        (None, None, Some(name), None, []) => Auth::Query(name),
        (None, None, None, Some(url), scopes) => Auth::ClientCredentials(url, scopes),
        _ => {
            if !declared.is_flawed {
                declared.place.error(overrides::Auth::UNCLEAR, overrides::Auth::HELP);
            }
            Auth::None
        }
    }
}

fn graphql_path(context: &Context) -> Option<&'static str> {
    let provider = &context.overrides.provider;
    let path = provider.api.graphql_path;
    match (&context.overrides.graphql, path) {
        (Some(_), None) => provider.place.error("`graphql_path` is missing", "add `graphql_path`"),
        // With other mistakes, the file may be there and fail to parse.
        (None, Some(path)) if !context.report.has_problems() => {
            path.place.useless("graphql_path", "there is no graphql.yaml");
        }
        _ => {}
    }
    path.map(|path| path.value)
}

fn hint(name: &'static str, declared: &overrides::Hint) -> Hint {
    Hint {
        name,
        status: declared.status,
        contains: declared.contains.unwrap_or_default(),
        advice: declared.advice.0,
        attributes: declared.attributes.iter().map(|name| name.value).collect::<Vec<_>>().leak(),
    }
}
