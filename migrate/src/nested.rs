//! Rewrites objects that are written out: nested arguments, and the values of mocks in tests.

use hcl_edit::expr::{Expression, Object, ObjectKey};
use tfsmith_model::history::{attributes_at, child_path};
use tfsmith_model::{Loss, Release, Schema, Type};

use crate::Level;
use crate::references::Walker;
use crate::source::{key_name, span};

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
        let mut origins = schema.history.origins_since(since).filter(|origin| origin.parent == parent);
        let name =
            origins.find(|origin| origin.renames() == Some(name)).map_or(name, |origin| origin.attribute);
        let Some(today) = attributes_at(schema, parent).iter().find(|today| today.name == name) else {
            return;
        };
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
            let exists = attributes_at(schema, path).iter().any(|today| today.name == name);
            let mut origins = schema.history.origins_since(if exists { since } else { (0, 0) });
            let origin = origins.find(|origin| {
                origin.parent == path
                    && origin.reads().any(|read| read == name)
                    && exists == (origin.attribute == name)
            });
            let removal =
                schema.history.removal(path, name).filter(|removal| removal.loss == Loss::Attribute);
            match (origin, removal) {
                (Some(origin), _) if origin.renames().is_some() => {
                    self.rename_key(key, name, origin.attribute)
                }
                (Some(origin), _) => {
                    let message = format!(
                        "`{name}` has become `{}`, in another form. Convert this value.",
                        origin.attribute
                    );
                    self.tell(Level::Action, key, message);
                }
                (None, Some(removal)) => {
                    self.tell(Level::Action, key, format!("`{name}` is gone. {}", removal.advice))
                }
                (None, None) => {}
            }
        }
    }

    fn rename_key(&mut self, key: &ObjectKey, name: &str, today: &str) {
        self.patch.replace(span(key), self.patch.text(span(key)).replace(name, today));
    }
}
