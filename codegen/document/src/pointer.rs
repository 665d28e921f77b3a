//! JSON pointers (RFC 6901), the way that a place in a document is named.

/// The pointer to `key` inside the value at `parent`.
pub fn child(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// The keys and indexes along a pointer, outermost first.
pub fn keys(pointer: &str) -> impl DoubleEndedIterator<Item = String> {
    let steps = pointer.strip_prefix('/').into_iter().flat_map(|rest| rest.split('/'));
    steps.map(|step| step.replace("~1", "/").replace("~0", "~"))
}

/// The parent's pointer and the last key, unless this is the root.
pub(crate) fn split(pointer: &str) -> Option<(&str, String)> {
    Some((&pointer[..pointer.rfind('/')?], keys(pointer).next_back()?))
}
