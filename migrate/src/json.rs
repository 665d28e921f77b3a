//! Lists what has to change in files of Terraform's JSON syntax. A program usually writes those, so
//! the change belongs in that program.

use tfsmith_model::Schema;
use tfsmith_model::history::attributes_at;

use crate::pins::{self, Allowed};
use crate::project::JsonFile;
use crate::scope::Scope;
use crate::{Level, Notice};

pub fn report(scope: &Scope) {
    let provider = scope.context.provider;
    let latest = scope.context.releases.last().copied().unwrap_or_default();
    let requirements = pins::requirements(scope.module);
    let pins =
        requirements.iter().filter(|pin| pin.in_json && pin.is_for(provider)).filter_map(|pin| pin.version);
    let old_pins: Vec<_> = pins.filter(|pin| Allowed::by([*pin]).below <= latest).collect();

    for file in scope.module.json.iter().filter(|_| !scope.names.is_empty()) {
        let mut found = former_names(scope, file, scope.is_dated() || !old_pins.is_empty());
        let pinned =
            file.text.lines().zip(1..).filter(|(line, _)| old_pins.iter().any(|pin| line.contains(pin)));
        found.extend(
            pinned.map(|(_, number)| (number, format!("Pin version \"~> {}.{}\".", latest.0, latest.1))),
        );
        for (line, what) in found {
            let message = format!("JSON files are not rewritten. {what}");
            scope.context.report(Notice {
                level: Level::Action,
                path: file.path.clone(),
                line: Some(line),
                message,
            });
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
    let is_gone = |parent| {
        schemas.iter().all(|schema| attributes_at(schema, parent).iter().all(|today| today.name != word))
    };
    schemas.iter().find_map(|schema| {
        let origin = schema
            .history
            .origins
            .iter()
            .find(|origin| origin.reads().any(|read| read == word) && is_gone(origin.parent));
        let removal =
            schema.history.removals.iter().find(|removal| removal.name == word && is_gone(removal.parent));
        let became = origin.map(|origin| format!("`{word}` has become `{}`.", origin.attribute));
        became.or_else(|| removal.map(|removal| format!("`{word}` is gone. {}", removal.advice)))
    })
}
