//! Bodies and their media types, in either version of the format.

use super::Field;

/// What a request or an answer carries.
#[derive(Default)]
pub(super) struct Content {
    pub json: Option<Field>,
    pub media_types: Vec<&'static str>,
}

pub(super) fn best_json(media_types: &[&'static str]) -> Option<&'static str> {
    let rank = |media: &str| match media.split(';').next().unwrap_or(media).trim() {
        "application/json" => Some(0),
        // That is a list of edits, not the object, so any other body is better.
        "application/json-patch+json" => Some(3),
        other if other.ends_with("+json") => Some(1),
        "*/*" => Some(2),
        _ => None,
    };
    media_types.iter().filter_map(|media| Some((rank(media)?, *media))).min().map(|(_, media)| media)
}
