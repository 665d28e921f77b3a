//! Text in which `${name}` stands for an attribute.

/// The text before the first name, and then each name with the text that follows it.
pub fn format_parts(template: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let mut parts = template.split("${");
    (parts.next().unwrap_or_default(), parts.filter_map(|part| part.split_once('}')))
}
