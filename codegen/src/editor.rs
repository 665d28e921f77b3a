//! Lets an editor complete and check the overrides: a JSON Schema for each kind of file, and the comment that names it.

use std::path::Path;

use clap::ValueEnum;
use tfsmith_document::Problem;

use crate::output;
pub use crate::overrides::FileKind;

/// Below the overrides folder. It is hidden, so `generate` takes nothing in it for an override.
const FOLDER: &str = ".schemas";

/// The first line for an override file of this kind, which the YAML language server reads.
pub fn comment(kind: FileKind) -> String {
    let is_in_subfolder = !matches!(kind, FileKind::Provider | FileKind::Graphql);
    let up = if is_in_subfolder { "../" } else { "" };
    format!("# yaml-language-server: $schema={up}{FOLDER}/{}.json\n", kind.name())
}

/// Writes the schemas that [`comment`] names, in place of those of an earlier version.
pub fn write_schemas(overrides: &Path) -> Result<(), Problem> {
    for kind in FileKind::value_variants() {
        output::replace(&overrides.join(FOLDER).join(format!("{}.json", kind.name())), &kind.json_schema())?;
    }
    Ok(())
}
