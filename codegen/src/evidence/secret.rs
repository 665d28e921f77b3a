//! Which fields are likely to hold a secret.

use crate::openapi::{Document, Kind, Shape};
use crate::words::{mentions, words};

/// A name that ends in one of these is a secret's.
#[rustfmt::skip]
const SECRETS: [&str; 24] = [
    "apikey", "authorization", "authorization_header", "auth_header", "auth_info", "backup_codes", "connection_string",
    "connection_uri", "credential", "credentials", "dsn", "jwt", "kubeconfig", "mnemonic", "otp_seed", "passphrase",
    "passwd", "password", "psk", "recovery_code", "recovery_codes", "secret", "token", "totp_seed",
];
/// Before `key`, these make it a secret. A `key` is otherwise as often a label's or a public one.
#[rustfmt::skip]
const SECRET_KEYS: [&str; 20] = [
    "access", "account", "admin", "api", "app", "application", "auth", "client", "encryption", "hmac", "integration",
    "license", "master", "preshared", "private", "routing", "secret", "shared", "signing", "tsig",
];
/// Before `token`, these make it a place in a list or the mark of a request.
const HARMLESS_TOKENS: [&str; 7] =
    ["continuation", "continue", "idempotency", "next", "page", "pagination", "sync"];
/// Names that say nothing by themselves, so that what they belong to decides.
const VAGUE: [&str; 10] =
    ["content", "data", "key", "payload", "plaintext", "raw", "sha1", "text", "value", "values"];
/// What such a field belongs to, or is said to be, if it is a secret.
const HOLDERS: [&str; 9] =
    ["apikey", "credential", "credentials", "password", "passwords", "secret", "secrets", "token", "tokens"];

/// `owner` is the name of the type or the attribute that has the field.
pub fn is_likely(document: &Document, owner: &str, name: &str, shape: &Shape) -> bool {
    if !holds_free_text(document, shape) {
        return false;
    }
    let name = words(name);
    let description = shape.description.unwrap_or_default();
    let is_hidden_by_vague_name = match &name[..] {
        [.., last] if !VAGUE.contains(&last.as_str()) => false,
        [_] => names_holder(owner) || describes_secret(description),
        // `secret_value` anywhere, and `string_data` in a secret.
        [.., kind, last] => HOLDERS.contains(&kind.as_str()) || last != "key" && names_holder(owner),
        [] => false,
    };
    has_secret_name(&name) || is_hidden_by_vague_name || is_address_with_password(&name, shape)
}

/// A number, a flag or one of a few words gives nothing away, and an object's members speak for themselves.
fn holds_free_text(document: &Document, shape: &Shape) -> bool {
    let is_text = |shape: &Shape| match shape.kind {
        Kind::String => shape.allowed().is_none() && shape.format != Some("date-time"),
        Kind::Any | Kind::Object => shape.fields.is_empty(),
        Kind::Number | Kind::Bool | Kind::Array => false,
    };
    is_text(&shape.element.as_ref().map_or_else(|| shape.clone().into(), |it| document.shape(it)))
}

fn has_secret_name(name: &[String]) -> bool {
    let joined = format!("_{}", name.join("_"));
    match name {
        [.., kind, last] if last == "key" => SECRET_KEYS.contains(&kind.as_str()),
        [.., kind, last] if last == "token" => !HARMLESS_TOKENS.contains(&kind.as_str()),
        _ => SECRETS.iter().any(|secret| joined.ends_with(&format!("_{secret}"))),
    }
}

/// `actions_secret` and `api_keys` hold secrets, while `secret_rotation` and `ssh_keys` don't.
fn names_holder(owner: &str) -> bool {
    match &words(owner)[..] {
        [.., kind, last] if last == "key" || last == "keys" => SECRET_KEYS.contains(&kind.as_str()),
        [.., last] => HOLDERS.contains(&last.as_str()),
        [] => false,
    }
}

fn describes_secret(description: &str) -> bool {
    const KINDS: [&str; 6] = ["access token", "api key", "api token", "password", "private key", "secret"];
    const SHOWN_ONCE: [&str; 3] = ["shown once", "returned once", "not be shown again"];
    let text = description.to_lowercase();
    KINDS.iter().any(|it| first_sentence(&text).contains(it)) || SHOWN_ONCE.iter().any(|it| text.contains(it))
}

fn first_sentence(text: &str) -> &str {
    text.split_once(". ").map_or(text, |(first, _)| first)
}

/// Such as `postgres://admin:hunter2@host/db`.
fn is_address_with_password(name: &[String], shape: &Shape) -> bool {
    let is_address = name.last().is_some_and(|last| ["uri", "url"].contains(&last.as_str()));
    let shows_password = |text: &str| {
        let mut authorities = text.split("://").skip(1).filter_map(|rest| rest.split([' ', '/']).next());
        authorities.any(|it| it.split_once('@').is_some_and(|(user, _)| user.contains(':')))
    };
    let description = shape.description.unwrap_or_default();
    let is_for_connecting = name.last().is_some_and(|last| last == "uri")
        && mentions(description, &["connect", "connecting", "connection"]);
    let example = shape.example.and_then(|it| it.as_str()).unwrap_or_default();
    is_address
        && (shows_password(example)
            || shows_password(description)
            || is_for_connecting
            || mentions(description, &["credentials", "password"]))
}
