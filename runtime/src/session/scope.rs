//! Tells the user, once, of each thing that a key's scopes keep the provider from doing.

use std::collections::HashSet;

use parking_lot::Mutex;

use super::{Session, Store};
use crate::Diagnostic;
use crate::http::ApiError;

const SAID: Store<Mutex<HashSet<String>>> = Store::named("effects of missing scopes");

/// A warning with `effect`, if a missing scope explains the error and this session hasn't said so yet.
pub fn warn_once(session: &Session, error: &ApiError, effect: &str) -> Option<Diagnostic> {
    let summary = format!("The API key lacks the scope `{}`", error.missing_scope()?);
    let is_news = SAID.get(session).lock().insert(effect.to_owned());
    is_news.then(|| Diagnostic::warning(summary, effect))
}
