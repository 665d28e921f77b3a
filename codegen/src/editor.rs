//! Lets an editor complete and check the overrides: a JSON Schema for each kind of file, and the comment that names it.

use std::path::Path;

use clap::ValueEnum;
use tfsmith_document::Problem;

use crate::inputs::Inputs;
use crate::output::Transaction;
pub use crate::overrides::FileKind;

/// Below the overrides folder. It is hidden, so nothing in it is taken for an override.
const FOLDER: &str = ".schemas";
const DIRECTIVE: &str = "# yaml-language-server: $schema=";

/// The first line for an override file of this kind, which the YAML language server reads.
pub fn comment(kind: FileKind) -> String {
    let is_in_subfolder = !matches!(kind, FileKind::Provider | FileKind::Graphql);
    let up = if is_in_subfolder { "../" } else { "" };
    format!("{DIRECTIVE}{up}{FOLDER}/{}.json\n", kind.name())
}

/// Whether some override file names one of the schemas.
pub fn is_used(inputs: &Inputs) -> bool {
    let names_one = |line: &str| line.contains(DIRECTIVE) && line.contains(FOLDER);
    inputs.overrides.values().any(|file| file.source.text.lines().next().is_some_and(names_one))
}

/// Writes the schemas that are missing, or older than this program. Git ignores them, since `generate` brings
/// them back.
pub fn write_schemas(overrides: &Path) -> Result<(), Problem> {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let installed = std::env::current_exe().ok().and_then(|program| modified(&program));
    let is_current =
        |path: &Path| modified(path).zip(installed).is_some_and(|(file, program)| file > program);

    let folder = overrides.join(FOLDER);
    let mut transaction = Transaction::default();
    for kind in FileKind::value_variants() {
        let path = folder.join(format!("{}.json", kind.name()));
        if !is_current(&path) {
            transaction.replace(&path, &kind.json_schema())?;
        }
    }
    if !folder.join(".gitignore").exists() {
        transaction.replace(&folder.join(".gitignore"), "*\n")?;
    }
    transaction.commit()
}
