//! Keeps secrets out of text that quotes the API, however the answer has escaped or shortened them.

use std::collections::HashSet;

use tfsmith_model::Value;

const HIDDEN: &str = "(sensitive)";
/// Any run of this many bytes from a secret is hidden, so a server's own way of quoting doesn't matter.
const FRAGMENT: usize = 8;

pub fn redact<'a>(text: &str, secrets: impl Iterator<Item = &'a String>) -> String {
    // An answer may echo a secret as JSON, and that inside JSON again.
    let spellings: HashSet<String> = secrets
        .filter(|secret| !secret.is_empty())
        .flat_map(|secret| [secret.clone(), escape(secret), escape(&escape(secret))])
        .collect();
    let fragments: HashSet<&[u8]> = spellings.iter().flat_map(|it| it.as_bytes().windows(FRAGMENT)).collect();

    let mut is_secret = vec![false; text.len()];
    for (start, window) in text.as_bytes().windows(FRAGMENT).enumerate() {
        if fragments.contains(window) {
            is_secret[start..start + FRAGMENT].fill(true);
        }
    }
    // A short secret is hidden only where it stands alone, or a value such as `1` would garble the message.
    for short in spellings.iter().filter(|spelling| spelling.len() < FRAGMENT) {
        for (start, _) in text.match_indices(short) {
            let (before, after) = (&text[..start], &text[start + short.len()..]);
            if !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric) {
                is_secret[start..start + short.len()].fill(true);
            }
        }
    }

    let (mut redacted, mut is_hiding) = (String::new(), false);
    for (index, character) in text.char_indices() {
        match (is_secret[index], is_hiding) {
            (false, _) => redacted.push(character),
            (true, false) => redacted.push_str(HIDDEN),
            (true, true) => {}
        }
        is_hiding = is_secret[index];
    }
    redacted
}

fn escape(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

#[cfg(test)]
mod tests {
    fn redact(text: &str, secret: &str) -> String {
        super::redact(text, [secret.to_owned()].iter())
    }

    #[test]
    fn a_secret_is_hidden_in_any_spelling() {
        let secret = "Zq7mK2xw9P&\"vB4nR8sLd3";
        for (echo, expected) in [
            (r#"got Zq7mK2xw9P&"vB4nR8sLd3."#, "got (sensitive)."),
            (r#"got Zq7mK2xw9P&\\\"vB4nR8sLd3."#, "got (sensitive)."),
            (r#"got Zq7mK2xw9P\u0026\"vB4nR8sLd3."#, r"got (sensitive)\u0026(sensitive)."),
            ("got Zq7mK2xw9P%26%22vB4nR8sLd3.", "got (sensitive)%26%22(sensitive)."),
            ("got 'Zq7mK2xw9…'", "got '(sensitive)…'"),
        ] {
            assert_eq!(redact(echo, secret), expected);
        }
    }

    #[test]
    fn a_short_secret_is_hidden_only_where_it_stands_alone() {
        assert_eq!(redact("got '1', want 10 to 21", "1"), "got '(sensitive)', want 10 to 21");
        assert_eq!(redact("größer", ""), "größer");
    }
}
