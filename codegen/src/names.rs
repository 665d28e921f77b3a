//! The rules for names and text that every stage shares.

use tfsmith_model::leak_str;

/// Terraform reads these as its own at the top of a block.
pub const RESERVED_NAMES: [&str; 8] =
    ["connection", "count", "depends_on", "for_each", "lifecycle", "locals", "provider", "provisioner"];

/// Text as one paragraph on one line, with nothing in it that could steer a terminal.
pub fn prose(text: &str) -> &'static str {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    leak_str(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// Whether Terraform, Rust and every file system all take `name` as it is.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
}
