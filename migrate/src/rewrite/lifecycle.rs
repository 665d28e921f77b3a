//! Rewrites `ignore_changes`, which names attributes instead of reading them.

use hcl_edit::structure::Block;
use tfsmith_model::history::{Access, Fate, Successor, Term, fate};
use tfsmith_model::{Release, Schema, Shape};

use super::print::{print, rescued};
use super::walker::Walker;
use crate::notice::Level;
use crate::syntax::nodes::{reference, span};

impl<'a> Walker<'_, 'a> {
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
    let path = |Successor { attribute, origin, former }: Successor| {
        let today = attribute.name;
        Some(match former.map_or("", |former| former.member) {
            "" if origin.renames().is_some() => written.replacen(name, today, 1),
            "" => today.to_owned(),
            _ if !configured.iter().any(|configured| configured == today) => return None,
            member if Shape::of(&attribute.kind) != Shape::List => format!("{today}.{member}"),
            // The first member decides how many elements there are.
            member if origin.sources[0].member == member => today.to_owned(),
            member => format!("{today}[0].{member}"),
        })
    };
    match fate(schema, "", name, since, Access::Set) {
        Fate::Unchanged => vec![written.to_owned()],
        changed => changed.successors().iter().copied().filter_map(path).collect(),
    }
}
