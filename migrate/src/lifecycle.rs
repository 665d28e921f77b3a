//! Rewrites `lifecycle` blocks, whose lists name attributes instead of reading them.

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use tfsmith_model::history::{Term, UPGRADED_FROM};
use tfsmith_model::{Loss, Release, Schema, Shape};

use crate::Level;
use crate::era::TODAY;
use crate::flow::Flow;
use crate::lift::{print, rescued};
use crate::references::Walker;
use crate::source::{reference, span};

impl<'a> Walker<'_, 'a> {
    pub fn replace_triggers(&mut self, triggers: &'a Expression) {
        self.plain_only = true;
        for trigger in triggers.as_array().into_iter().flatten() {
            let mut flow = self.walk(trigger);
            while let Flow::Many(element) = flow {
                flow = (*element).clone();
            }
            if let Flow::Object(subject, path) = flow
                && path.is_empty()
                && subject.since != TODAY
                && subject.schema.attribute(UPGRADED_FROM).is_some()
            {
                let message = "The first apply updates this trigger in place, which would replace the resource that names it. \
                               Take it out for that one apply, or name one of its attributes.";
                self.tell(Level::Action, trigger, message.to_owned());
            }
        }
        self.plain_only = false;
    }

    /// Rewrites `ignore_changes` in a block that will set the arguments `configured`.
    pub fn ignored_changes(
        &mut self,
        lifecycle: &'a Block,
        schema: &Schema,
        since: Release,
        configured: &[String],
    ) {
        let Some(attribute) = lifecycle.body.get_attribute("ignore_changes") else { return };
        let Some(entries) = attribute.value.as_array() else { return };
        let mut all: Vec<String> = Vec::new();
        let mut one_for_one = true;
        for entry in entries {
            let written = self.patch.text(span(entry));
            let name = entry.as_str().or_else(|| Some(reference(entry)?.0)).unwrap_or_default();
            let mut today = successors(schema, since, name, &written, configured);
            if let Some(key) = written.find('[').map(|start| &written[start..])
                && let Some(wider) = today.iter().find(|path| !path.ends_with(key))
            {
                let message = format!(
                    "`{written}` has no exact successor, so all of `{wider}` is now ignored. Narrow it."
                );
                self.tell(Level::Action, entry, message);
            }
            today.retain(|path| !all.contains(path));
            match &today[..] {
                [only] => self.patch.replace(span(entry), only.clone()),
                _ => one_for_one = false,
            }
            all.extend(today);
        }
        if !one_for_one {
            let indent = self.patch.indent(span(attribute).start);
            let list = print(
                &Term::List(all.into_iter().map(Term::code).collect()),
                Some(&attribute.value),
                &self.patch,
                indent,
            );
            let comments = rescued(&self.patch.text(span(attribute)), &list, indent);
            self.patch.replace(span(&attribute.value), list);
            self.patch.insert(span(attribute).start, &comments);
        }
    }
}

/// What to ignore in place of `written`, which is or begins with the attribute `name`.
fn successors(
    schema: &Schema,
    since: Release,
    name: &str,
    written: &str,
    configured: &[String],
) -> Vec<String> {
    if schema
        .history
        .removal("", name)
        .is_some_and(|removal| matches!(removal.loss, Loss::Attribute | Loss::Argument))
    {
        return Vec::new();
    }
    let is_configured = |name: &str| configured.iter().any(|configured| configured == name);
    let exists = schema.attribute(name).is_some_and(|today| today.is_settable());
    let origins = schema.history.origins_since(if exists { since } else { (0, 0) });
    let origins: Vec<_> = origins
        .filter(|origin| origin.parent.is_empty() && origin.reads().any(|read| read == name))
        .collect();
    let paths = origins.iter().filter_map(|origin| {
        let today = origin.attribute;
        let former = origin.sources.iter().find(|former| former.name == name);
        let is_list = schema.attribute(today).is_some_and(|today| Shape::of(&today.kind) == Shape::List);
        Some(match former.map_or("", |former| former.member) {
            "" if origin.renames().is_some() => written.replacen(name, today, 1),
            "" => today.to_owned(),
            _ if !is_configured(today) => return None,
            member if !is_list => format!("{today}.{member}"),
            // The first member decides how many elements there are.
            member if origin.sources[0].member == member => today.to_owned(),
            member => format!("{today}[0].{member}"),
        })
    });
    if origins.is_empty() { vec![written.to_owned()] } else { paths.collect() }
}
