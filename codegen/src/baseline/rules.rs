//! Writes a rule's condition so that it reads the same in any release in which it refuses the same.

use std::collections::BTreeSet;

use tfsmith_model::{Condition, dotted};

use super::facts::{Facts, Presence};
use super::limits::Limit;

pub const ALWAYS: &str = "always";

/// From today's dotted path to the path and the facts that the attribute had in some release, if it existed.
pub type Earlier<'a> = dyn Fn(&str) -> Option<(String, &'a Facts)> + 'a;

enum Truth {
    Known(bool),
    Depends(String),
}

/// The condition as it applies to that release's configurations, or `None` if it holds for none of them.
pub fn notation(condition: &Condition, earlier: &Earlier) -> Option<String> {
    let subject = |pointer: &str| {
        let (path, facts) = earlier(&dotted(pointer)).filter(|(_, it)| it.mode != Presence::Computed)?;
        let is_always_set = facts.mode == Presence::Required && !path.contains('.');
        Some((path, is_always_set))
    };
    text(reduce(condition, &subject))
}

/// The condition with nothing assumed.
pub fn plain(condition: &Condition) -> String {
    text(reduce(condition, &|pointer| Some((dotted(pointer), false)))).unwrap_or_default()
}

fn text(truth: Truth) -> Option<String> {
    match truth {
        Truth::Known(holds) => holds.then(|| ALWAYS.to_owned()),
        Truth::Depends(text) => Some(text),
    }
}

/// `subject` gives the name of what a pointer leads to and whether it is always set, unless it never is.
fn reduce(condition: &Condition, subject: &dyn Fn(&str) -> Option<(String, bool)>) -> Truth {
    let combine = |parts: &[Condition], word: &str, decisive: bool| {
        let mut open = BTreeSet::new();
        for part in parts {
            match reduce(part, subject) {
                Truth::Known(holds) if holds == decisive => return Truth::Known(decisive),
                Truth::Known(_) => {}
                Truth::Depends(text) => drop(open.insert(text)),
            }
        }
        match &Vec::from_iter(open)[..] {
            [] => Truth::Known(!decisive),
            [only] => Truth::Depends(only.clone()),
            all => Truth::Depends(format!("{word}({})", all.join(", "))),
        }
    };
    let name = |pointer| subject(pointer).map(|(name, _)| name);
    match *condition {
        Condition::All(parts) => combine(parts, "all", false),
        Condition::Any(parts) => combine(parts, "any", true),
        Condition::Not(part) => match reduce(part, subject) {
            Truth::Known(holds) => Truth::Known(!holds),
            Truth::Depends(text) => Truth::Depends(format!("not({text})")),
        },
        Condition::Present(pointer) => match subject(pointer) {
            Some((name, false)) => Truth::Depends(format!("set({name})")),
            known => Truth::Known(known.is_some()),
        },
        Condition::Is(pointer, check) => name(pointer).map_or(Truth::Known(false), |name| {
            Truth::Depends(format!("is({name}, {})", serde_json::json!(Limit::of(&check))))
        }),
        Condition::Same(left, right) => {
            let [left, right] = [left, right].map(|it| name(it).unwrap_or_else(|| "null".to_owned()));
            Truth::Depends(format!("same({left}, {right})"))
        }
        Condition::Below(left, right) => name(left)
            .zip(name(right))
            .map_or(Truth::Known(false), |(left, right)| Truth::Depends(format!("below({left}, {right})"))),
    }
}
