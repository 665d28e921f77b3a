//! How the provider talks to the API: its credentials and its errors.

use tfsmith_model::{Api, Auth, Condition, Hint};

use super::conditions;
use super::context::Context;
use super::fields::plain_pointer;
use crate::overrides;

pub fn lower(context: &Context) -> Api {
    let api = Api { auth: auth(context), graphql_path: graphql_path(context), ..Api::BLANK };
    let Some(errors) = &context.overrides.provider.api.errors else { return api };
    let own_error = |own| conditions::lower(own, &mut |path, _| plain_pointer(path.value));
    Api {
        own_error: errors.own.as_ref().map_or(Condition::ALWAYS, own_error),
        error_detail: errors.detail.map(plain_pointer),
        error_list: errors.list.map(plain_pointer),
        hints: errors.hints.iter().map(|(name, declared)| hint(name, declared)).collect::<Vec<_>>().leak(),
        ..api
    }
}

fn auth(context: &Context) -> Auth {
    let provider = &context.overrides.provider;
    match &provider.api.auth {
        Some(overrides::Auth::None) => Auth::None,
        Some(overrides::Auth::Bearer) => Auth::Bearer,
        Some(overrides::Auth::Scheme(scheme)) => Auth::Header(scheme.header),
        None => context.document.auth().unwrap_or_else(|| {
            if !provider.place.has(&["auth"]) {
                provider.place.error("it is unclear how the API takes its key", overrides::Auth::HELP);
            }
            Auth::None
        }),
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
