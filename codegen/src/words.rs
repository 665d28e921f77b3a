//! The English in an API's names.

use std::sync::Once;

use heck::ToSnakeCase;

/// The words of a name or a sentence, in lower case: `getSSHKey` gives `get`, `ssh` and `key`.
pub fn words(text: &str) -> Vec<String> {
    text.to_snake_case().split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether any word of `text` is one of `wanted`.
pub fn mentions(text: &str, wanted: &[&str]) -> bool {
    words(text).iter().any(|word| wanted.contains(&word.as_str()))
}

/// In snake case, with the last word in the singular.
pub fn singular(name: &str) -> String {
    inflect(name, 1)
}

/// In snake case, with the last word in the plural.
pub fn plural(name: &str) -> String {
    inflect(name, 2)
}

/// Starts to compile the rules for [`singular`], which takes about as long as loading a document.
pub fn prepare() {
    std::thread::spawn(|| singular("words"));
}

fn inflect(name: &str, count: isize) -> String {
    static JARGON: Once = Once::new();
    JARGON.call_once(|| {
        for word in ["api", "cache", "cpu", "gpu", "schema", "sku", "tpu", "uri"] {
            pluralizer::add_irregular_rule(word.to_owned(), format!("{word}s"));
        }
        for word in ["data", "dns", "kubernetes", "metadata", "postgres", "redis", "tls"] {
            pluralizer::add_uncountable_rule(pluralizer::UncountableRule::String(word.to_owned()));
        }
    });
    let mut words = words(name);
    if let Some(last) = words.last_mut() {
        *last = pluralizer::pluralize(last, count, false);
    }
    words.join("_")
}
