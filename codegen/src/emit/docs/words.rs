//! Lists in running text.

/// Such as "a, b and c".
pub fn series(items: &[String], conjunction: &str) -> String {
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// A [`series`] of names, each as code.
pub fn names<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    series(&names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>(), conjunction)
}
