//! Rewrites objects that are written out: nested arguments, and the values of mocks in tests.

use hcl_edit::expr::{Expression, Object, ObjectKey};
use tfsmith_model::history::{Access, Fate, attribute_at, child_path, fate};
use tfsmith_model::{Loss, Release, Schema, Type};

use super::walker::Walker;
use crate::notice::Level;
use crate::syntax::nodes::{key_name, span};

impl<'a> Walker<'_, 'a> {
    /// Renames the members in `value`, which was written for the attribute `name` of the object at `parent`.
    pub fn nested(
        &mut self,
        value: &'a Expression,
        schema: &Schema,
        since: Release,
        parent: &str,
        name: &str,
    ) {
        let today = match fate(schema, parent, name, since, Access::Read) {
            Fate::Renamed(only) => Some(only.attribute),
            _ => attribute_at(schema, parent, name),
        };
        let Some(today) = today else { return };
        let name = today.name;
        let path = child_path(parent, name);
        let origins = schema.history.origins.iter().map(|origin| (origin.parent, origin.before));
        let changes =
            origins.chain(schema.history.removals.iter().map(|removal| (removal.parent, removal.before)));
        let inside = changes.filter(|(parent, _)| *parent == path || parent.starts_with(&format!("{path}.")));
        let Some(last_change) = inside.map(|(_, before)| before).max() else { return };
        let objects = match (today.kind, value) {
            (Type::Map(_), Expression::Object(entries)) => {
                entries.iter().map(|(_, entry)| entry.expr()).collect()
            }
            (_, Expression::Array(items)) => items.iter().collect(),
            _ => vec![value],
        };
        for object in objects {
            match object {
                Expression::Object(object) => self.members(object, schema, since, &path),
                _ if object.is_null() || last_change < since => {}
                other => self.tell(
                    Level::Action,
                    other,
                    format!("Members of `{name}` have changed. Rename them where this value is made."),
                ),
            }
        }
    }

    /// Renames the keys of the object at `path`, and lists those that take more than that.
    pub fn members(&mut self, object: &'a Object, schema: &Schema, since: Release, path: &str) {
        for (key, value) in object {
            let Some(name) = key_name(key) else { continue };
            self.nested(value.expr(), schema, since, path, name);
            match fate(schema, path, name, since, Access::Read) {
                Fate::Renamed(only) => self.rename_key(key, name, only.attribute.name),
                Fate::Reshaped(all) => {
                    let today = all[0].attribute.name;
                    let message =
                        format!("`{name}` has become `{today}`, in another form. Convert this value.");
                    self.tell(Level::Action, key, message);
                }
                Fate::Lost(removal) if removal.loss == Loss::Attribute => {
                    self.tell(Level::Action, key, format!("`{name}` is gone. {}", removal.advice));
                }
                Fate::Lost(_) | Fate::Unchanged => {}
            }
        }
    }

    fn rename_key(&mut self, key: &ObjectKey, name: &str, today: &str) {
        self.patch.replace(span(key), self.patch.text(span(key)).replace(name, today));
    }
}
