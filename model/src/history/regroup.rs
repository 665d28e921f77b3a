//! Turns a list of a catalog's keys into the groups that hold them, and the rest of those groups.

use super::former_object::FormerObject;
use super::term::{Outcome, Term};
use crate::{Grouping, Regrouping, Shape, Value};

impl Regrouping {
    fn catalog(&self) -> &Grouping {
        let (Self::Groups(catalog) | Self::Others(catalog)) = self;
        catalog
    }

    /// `keys` is the value of the former attribute `name`. There is no way back, since their order is lost.
    pub(super) fn convert(&self, name: &str, keys: Term, object: &dyn FormerObject) -> Outcome {
        if keys.is_blank() {
            return Ok(Term::NULL);
        }
        let is_spelled_out = keys.outcomes().iter().all(|list| list.value().is_known());
        if is_spelled_out && let Some(entries) = object.catalog(self.catalog())? {
            return keys.if_set(Shape::List, &|keys| self.look_up(&keys.value(), &entries), &Term::NULL);
        }
        match object.catalog_code(self.catalog()) {
            Some(map) => self.leave_to_terraform(name, keys, &map, object),
            None => Ok(Term::NULL),
        }
    }

    fn look_up(&self, keys: &Value, entries: &Value) -> Outcome {
        let Grouping { source, key, group, .. } = *self.catalog();
        let mut groups = Vec::new();
        for wanted in keys.items() {
            let entry = entries.items().iter().find(|entry| entry[key] == *wanted);
            let entry =
                entry.ok_or_else(|| format!("`{source}` doesn't list {wanted}. Correct or delete it."))?;
            if entry[group].is_empty() {
                return Err(format!(
                    "{wanted} has no `{group}` in `{source}`, so it can't be chosen. Replace or delete it."
                ));
            }
            if !groups.contains(&entry[group]) {
                groups.push(entry[group].clone());
            }
        }
        let is_other = |entry: &&Value| groups.contains(&entry[group]) && !keys.items().contains(&entry[key]);
        let list = match self {
            Self::Groups(_) => groups.clone(),
            Self::Others(_) => entries.items().iter().filter(is_other).map(|it| it[key].clone()).collect(),
        };
        Ok(if list.is_empty() { Term::NULL } else { Term::from(&Value::List(list)) })
    }

    /// `map` is an expression for the group of each key.
    fn leave_to_terraform(&self, name: &str, keys: Term, map: &str, object: &dyn FormerObject) -> Outcome {
        let Grouping { key, group, .. } = *self.catalog();
        let may_be_unset = keys.facts().may_be_unset();
        let list = keys.branches(&|list| {
            Ok(match list {
                Term::Scalar(Value::Null) => Term::List(Vec::new()),
                _ if list.facts().may_be_null => Term::code(format!("coalesce({list}, [])")),
                _ => list,
            })
        })?;
        let wanted = object.named(name, format!("What `{name}` was set to."), list).operand();
        // A key with no group stands for itself. The provider refuses it by name, and a test whose mock
        // has an empty catalog still plans.
        let groups = object.named(
            &format!("{group}s"),
            format!("The {group} of each entry of `{name}`."),
            Term::code(format!("distinct([for {key} in {wanted} : lookup({map}, {key}, {key})])")),
        );
        let list = match self {
            Self::Groups(_) => groups.clone(),
            Self::Others(_) => {
                let is_other = format!("contains({groups}, {group}) && !contains({wanted}, {key})");
                object.named(
                    &format!("other_{key}s"),
                    format!("The rest of each {group}, which `{name}` left out."),
                    Term::code(format!("[for {key}, {group} in {map} : {key} if {is_other}]")),
                )
            }
        };
        Ok(if may_be_unset { Term::choose(format!("length({groups}) == 0"), Term::NULL, list) } else { list })
    }
}
