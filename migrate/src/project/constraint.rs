//! Version constraints, to the precision of a minor release.

use tfsmith_model::Release;

/// Later than every release: the age of what needs no change, and the bound of an open constraint.
pub const TODAY: Release = (u32::MAX, u32::MAX);

/// The releases that version constraints allow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Allowed {
    pub from: Release,
    pub below: Release,
}

impl Allowed {
    pub fn by<'a>(constraints: impl IntoIterator<Item = &'a str>) -> Self {
        let mut allowed = Self { from: (0, 0), below: TODAY };
        for constraint in constraints.into_iter().flat_map(|list| list.split(',')) {
            let (operator, version) =
                constraint.split_at(constraint.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
            let parts: Vec<u32> =
                version.trim().split(['.', '-']).map_while(|part| part.parse().ok()).collect();
            let Some(&major) = parts.first() else { continue };
            let release = (major, parts.get(1).copied().unwrap_or(0));
            let (from, below) = match operator.trim().trim_end_matches('v').trim() {
                "~>" if parts.len() < 3 => (release, (major.saturating_add(1), 0)),
                "" | "=" | "~>" => (release, after(release)),
                ">" | ">=" => (release, TODAY),
                "<" if parts.get(2).is_none_or(|patch| *patch == 0) => ((0, 0), release),
                "<" | "<=" => ((0, 0), after(release)),
                _ => continue,
            };
            allowed = Self { from: allowed.from.max(from), below: allowed.below.min(below) };
        }
        allowed
    }
}

pub fn after((major, minor): Release) -> Release {
    (major, minor.saturating_add(1))
}

/// `constraint` with its lower bounds raised to this release, and the rest as it was.
pub fn raised(constraint: &str, (major, minor): Release) -> String {
    let mut parts: Vec<_> = constraint.split(',').map(|part| part.trim().to_owned()).collect();
    parts.retain(|part| !part.is_empty() && !part.starts_with('>'));
    match parts.iter_mut().find(|part| part.starts_with("~>")) {
        Some(pessimistic) => *pessimistic = format!("~> {major}.{minor}"),
        None => parts.insert(0, format!(">= {major}.{minor}")),
    }
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_bound_the_releases() {
        for (constraint, from, below) in [
            ("1.0.8", (1, 0), (1, 1)),
            ("= v1.0.8", (1, 0), (1, 1)),
            ("~> 1.0", (1, 0), (2, 0)),
            ("~>1.2.3", (1, 2), (1, 3)),
            (">= 1.0, != 1.0.9, < 2.0.0", (1, 0), (2, 0)),
            ("<= 2.0.0", (0, 0), (2, 1)),
            (">= 2.0.0-rc1", (2, 0), TODAY),
            ("latest", (0, 0), TODAY),
        ] {
            assert_eq!(Allowed::by([constraint]), Allowed { from, below }, "{constraint}");
        }
    }

    #[test]
    fn raising_keeps_the_upper_bound() {
        for (before, after) in
            [(">= 1.6.0", ">= 1.8"), ("~> 1.5", "~> 1.8"), ("< 2, > 1.3, != 1.9.0", ">= 1.8, < 2, != 1.9.0")]
        {
            assert_eq!(raised(before, (1, 8)), after);
        }
    }
}
