//! JSON pointers (RFC 6901), the way that a place in a document is named.

use jsonptr::Token;

/// The pointer to `key` inside the value at `parent`.
pub fn child(parent: &str, key: &str) -> String {
    format!("{parent}/{}", Token::new(key).encoded())
}

/// The keys and indexes along a pointer, outermost first.
pub fn keys(pointer: &str) -> impl DoubleEndedIterator<Item = String> {
    let steps = pointer.strip_prefix('/').into_iter().flat_map(|rest| rest.split('/'));
    // A reference in a document may hold a stray `~`, which then stands for itself.
    steps.map(|step| Token::from_encoded(step).map_or(step.to_owned(), |key| key.decoded().into_owned()))
}

/// The parent's pointer and the last key, unless this is the root.
pub(crate) fn split(pointer: &str) -> Option<(&str, String)> {
    Some((&pointer[..pointer.rfind('/')?], keys(pointer).next_back()?))
}
