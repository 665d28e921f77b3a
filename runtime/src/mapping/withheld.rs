//! Parts of a value that the API has and won't show.

use tfsmith_model::{Attribute, Check, UpdateStyle, Value};

/// `***`, `sk_****9f2c`, `sk_l...9f2c` or `[REDACTED]`. A random secret all but never has four stars in a row.
const USUAL_MASK: &str = r"^[*•]{3}$|[*•]{4}|^\W?(?i:redacted|encrypted)\W?$|^[\w-]{1,12}(\.\.\.|…)\w{0,8}$";

/// Whether the API shows a stand-in for a secret.
pub fn is_mask(attribute: &Attribute, found: &Value) -> bool {
    let may_be_masked = attribute.sensitive && attribute.update_style == UpdateStyle::Whole;
    let pattern = attribute.mask.or(may_be_masked.then_some(USUAL_MASK));
    found.as_str().is_some() && pattern.is_some_and(|pattern| Check::Pattern(pattern).allows(found))
}

/// Gives a map the entries of `prior` that no read returns.
pub fn restore_unread_keys(attribute: &Attribute, map: &mut Value, prior: &Value) {
    for key in attribute.unread_keys {
        if map[key].is_empty() && prior[key].is_known() && !prior[key].is_null() {
            map.set(key, prior[key].clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_secret_is_taken_for_a_mask() {
        let secret = Attribute { sensitive: true, ..Attribute::BLANK };
        for (text, expected) in [
            ("***", true),
            ("sk_****9f", true),
            ("<Redacted>", true),
            ("sk_l...9f2c", true),
            ("$encrypted$", true),
            ("a***b", false),
        ] {
            assert_eq!(is_mask(&secret, &text.into()), expected, "{text}");
            assert!(!is_mask(&Attribute::BLANK, &text.into()));
        }
        assert!(is_mask(&Attribute { mask: Some("^x+$"), ..Attribute::BLANK }, &"xxxx".into()));
    }
}
