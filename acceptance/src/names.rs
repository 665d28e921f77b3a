//! Names by which a person can tell what a run made.

use tfsmith_model::{Attribute, Resource};

/// Where a type has no label, the first of these that it has is what people know an object by.
const LABEL_LIKE: [&str; 2] = ["title", "display_name"];

#[derive(Clone)]
pub struct Names {
    /// Every name starts with it, in lower or upper case.
    pub prefix: String,
}

impl Names {
    /// `tfsmith` and four random letters.
    pub fn random() -> Self {
        Self {
            prefix: "tfsmith".chars().chain(std::iter::repeat_with(fastrand::lowercase).take(4)).collect(),
        }
    }

    /// The names of one case. Examples repeat names, and a server may hold on to that of a deleted object.
    pub(crate) fn numbered(&self, number: usize) -> Self {
        Self { prefix: format!("{}{number}", self.prefix) }
    }

    /// `original` after the prefix, as far as the attribute's checks allow.
    ///
    /// Servers have rules that their documents leave out, so the name gains no kind of character but letters and
    /// digits: `HF_TOKEN` becomes `TFSMITHABCD1_HF_TOKEN`, and `web` becomes `tfsmithabcd1web`.
    pub(crate) fn rename(&self, original: &str, attribute: &Attribute) -> Option<String> {
        let is_upper_case = original.contains(char::is_uppercase) && !original.contains(char::is_lowercase);
        let prefix = if is_upper_case { self.prefix.to_uppercase() } else { self.prefix.clone() };
        let separator = original.matches(['-', '_', ' ']).next().unwrap_or_default();
        let whole = format!("{prefix}{separator}{original}");
        let ends = (prefix.len()..=whole.len()).rev().filter(|end| whole.is_char_boundary(*end));
        let is_allowed = |name: &&str| attribute.checks.iter().all(|check| check.allows(&(*name).into()));
        ends.map(|end| &whole[..end]).find(is_allowed).map(str::to_owned)
    }
}

/// The arguments that name a new object: its label, and keys such as a `username` that the caller chooses.
///
/// A key in the path of the create is left out, since it mostly names a parent that exists.
pub(crate) fn naming(resource: &Resource) -> impl Iterator<Item = &'static Attribute> {
    let is_in_path = |key: &str| resource.create.keys.iter().any(|(_, attribute)| *attribute == key);
    let is_reference = |key: &str| key == "id" || key.ends_with("_id");
    let chosen = resource.keys.iter().copied().filter(move |key| !is_in_path(key) && !is_reference(key));
    let label_like = || LABEL_LIKE.into_iter().find(|name| resource.schema.attribute(name).is_some());
    let label = resource.label.or_else(label_like);
    let names = label.into_iter().chain(chosen.filter(move |key| Some(*key) != label));
    names.filter_map(|name| resource.schema.attribute(name)).filter(|attribute| attribute.is_settable())
}

#[cfg(test)]
mod tests {
    use tfsmith_model::Check;

    use super::*;

    #[test]
    fn a_name_keeps_its_style_and_its_limits() {
        let names = Names { prefix: "tfsmithabcd".to_owned() }.numbered(1);
        let rename = |original, checks| names.rename(original, &Attribute { checks, ..Attribute::BLANK });
        assert_eq!(rename("web", &[]).unwrap(), "tfsmithabcd1web");
        assert_eq!(rename("HF_TOKEN", &[]).unwrap(), "TFSMITHABCD1_HF_TOKEN");
        assert_eq!(rename("é-weights", &[Check::MaxLength(14)]).unwrap(), "tfsmithabcd1-é");
        assert_eq!(rename("main", &[Check::Pattern("^(main|dev)$")]), None);
    }
}
