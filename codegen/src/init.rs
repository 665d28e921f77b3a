//! Writes the small crate that turns the generated code into a provider binary.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::emit::markdown::Templates;
use crate::inputs::PROVIDER_FILE;
use crate::{Problem, Problems, Source, output};

/// Terraform finds a provider's binary by this prefix.
const PREFIX: &str = "terraform-provider-";
const MANIFEST: &str = "Cargo.toml";
const MANIFEST_TEMPLATE: &str = "init/Cargo.toml.jinja";

/// Writes the crate in `folder` and returns its files, or writes nothing if one of them exists.
pub fn init(folder: &Path, name: Option<&str>, runtime: Option<&str>) -> Result<Vec<PathBuf>, Problems> {
    let declared = || {
        Some(
            Source::read(&folder.join("overrides").join(PROVIDER_FILE)).ok()?.parse().ok()?["name"]
                .as_str()?
                .to_owned(),
        )
    };
    let of_folder = || {
        let folder = std::path::absolute(folder.join(MANIFEST)).ok()?;
        provider_name(folder.parent()?.file_name()?.to_str()?.trim_start_matches(PREFIX))
    };
    let name = checked_name(name.map(str::to_owned).or_else(declared).or_else(of_folder))?;
    let (source, location) = runtime_dependency(runtime)?;
    let manifest = Templates::new()
        .render(
            MANIFEST_TEMPLATE,
            json!({ "package": format!("{PREFIX}{name}"), "source": source, "location": location }),
        )
        .map_err(|fault| Problem::new(MANIFEST_TEMPLATE, fault))?;
    let files = [
        (MANIFEST, manifest.as_str()),
        ("src/main.rs", include_str!("../../templates/init/main.rs")),
        (".cargo/config.toml", include_str!("../../templates/init/config.toml")),
    ]
    .map(|(path, text)| (folder.join(path), text));

    let taken = files.iter().filter(|(path, _)| path.symlink_metadata().is_ok()).map(|(path, _)| {
        Problem::new(path.display().to_string(), "this file exists already")
            .with_help("run `init` in a new folder")
    });
    let taken: Vec<_> = taken.collect();
    if !taken.is_empty() {
        return Err(Problems(taken));
    }
    files.into_iter().map(|(path, text)| Ok(output::create(&path, text).map(|()| path)?)).collect()
}

/// The provider's name in the crate that `init` wrote in `folder`, if there is one.
pub(crate) fn name_in(folder: &Path) -> Option<String> {
    let manifest = Source::read(&folder.join(MANIFEST)).ok()?;
    let (_, rest) = manifest.text.split_once(&format!("name = \"{PREFIX}"))?;
    provider_name(rest.split_once('"')?.0)
}

/// As much of `text` as a provider's name may hold.
pub(crate) fn provider_name(text: &str) -> Option<String> {
    let letters = text.chars().filter(char::is_ascii_alphanumeric).skip_while(char::is_ascii_digit);
    Some(letters.collect::<String>().to_lowercase()).filter(|name| !name.is_empty())
}

pub(crate) fn checked_name(name: Option<String>) -> Result<String, Problem> {
    let message = match name {
        Some(name) if provider_name(&name).as_ref() == Some(&name) => return Ok(name),
        Some(name) => format!("`{}` can't name a provider", name.escape_debug()),
        None => "nothing says what to call the provider".to_owned(),
    };
    Err(Problem::new("--name", message)
        .with_help("give a lowercase letter, then lowercase letters and digits"))
}

/// `git` and a URL, or `path` and a folder. The default is the source that this generator was built from,
/// since generated code and the runtime must be of one version.
fn runtime_dependency(runtime: Option<&str>) -> Result<(&'static str, String), Problem> {
    if let Some(url) = runtime.filter(|it| it.contains("://")) {
        return Ok(("git", url.to_owned()));
    }
    let checkout =
        runtime.map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""), PathBuf::from);
    let folder = std::path::absolute(&checkout).ok().filter(|it| it.join("runtime").join(MANIFEST).is_file());
    folder.map(|folder| ("path", folder.components().as_path().display().to_string())).ok_or_else(|| {
        Problem::new(checkout.display().to_string(), "tfsmith's source is not in this folder")
            .with_help("pass `--runtime` with the folder or the Git URL of tfsmith's repository")
    })
}
