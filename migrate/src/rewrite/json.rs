//! Lists what has to change in files of Terraform's JSON syntax. A program usually writes those, so
//! the change belongs in that program.

use tfsmith_model::Schema;
use tfsmith_model::history::{Access, Fate, fate};

use crate::analysis::scope::Scope;
use crate::notice::{Level, Notice};
use crate::project::constraint::{Allowed, TODAY};
use crate::project::module::JsonFile;

pub fn report(scope: &Scope) {
    let requirements = scope.module.requirements_for(scope.context.provider);
    let in_json = requirements.iter().filter(|pin| pin.file.is_none()).filter_map(|pin| pin.version);
    let old_pins: Vec<_> =
        in_json.filter(|pin| Allowed::by([*pin]).below <= scope.context.own_release()).collect();
    let latest = scope.context.releases.last().copied().unwrap_or_default();
    let is_dated = scope.is_dated || old_pins.iter().any(|pin| Allowed::by([*pin]).below <= latest);
    let (major, minor) = latest;

    for file in scope.module.json.iter().filter(|_| !scope.names.is_empty()) {
        let mut found = former_names(scope, file, is_dated);
        let pinned =
            file.text.lines().zip(1..).filter(|(line, _)| old_pins.iter().any(|pin| line.contains(pin)));
        found.extend(pinned.map(|(_, number)| (number, format!("Pin version \"~> {major}.{minor}\"."))));
        for (line, what) in found {
            let message = format!("JSON files are not rewritten. {what}");
            scope.context.report(Notice::new(Level::Action, &file.path, message).at_line(line));
        }
    }
}

fn former_names(scope: &Scope, file: &JsonFile, is_dated: bool) -> Vec<(usize, String)> {
    let words = file.text.lines().zip(1..).flat_map(|(line, number)| {
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(move |word| (number, word))
    });
    let (mut found, mut current): (_, Vec<&Schema>) = (Vec::new(), Vec::new());
    for (line, word) in words.filter(|(_, word)| !word.is_empty()) {
        let schemas: Vec<_> =
            [false, true].into_iter().filter_map(|is_data| scope.context.schema(is_data, word)).collect();
        let mut removed_types = scope.context.provider.schema.history.removed_types.iter();
        let what = match schemas.first() {
            Some(schema) if schema.name != word => Some(format!("`{word}` is now `{}`.", schema.name)),
            Some(schema) if is_dated && !schema.history.origins.is_empty() => {
                Some(format!("Bring `{word}` up to date as the migration guide says."))
            }
            Some(_) => None,
            None => (removed_types
                .find(|removed| removed.name == word)
                .map(|removed| format!("`{word}` is gone. {}", removed.advice)))
            .or_else(|| former_attribute(&current, word)),
        };
        found.extend(what.map(|what| (line, what)));
        if !schemas.is_empty() {
            current = schemas;
        }
    }
    found
}

/// What became of `word`, if it is a former attribute of the type that was named last.
fn former_attribute(schemas: &[&Schema], word: &str) -> Option<String> {
    let describe = |schema: &&Schema| {
        let history = &schema.history;
        let parents =
            history.origins.iter().map(|it| it.parent).chain(history.removals.iter().map(|it| it.parent));
        parents.map(|parent| fate(schema, parent, word, TODAY, Access::Read)).find_map(|fate| match fate {
            Fate::Lost(removal) => Some(format!("`{word}` is gone. {}", removal.advice)),
            _ => fate.successors().first().map(|it| format!("`{word}` has become `{}`.", it.attribute.name)),
        })
    };
    // A resource and a data source may share a type name, and then the name must be gone from both.
    let exists = schemas.iter().any(|schema| schema.attribute(word).is_some());
    schemas.iter().filter(|_| !exists).find_map(describe)
}
