//! Writes a provider's repository: the small crate that makes the generated code a program, and what ships it.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use crate::emit::markdown::Templates;
use crate::inputs::PROVIDER_FILE;
use crate::{Problem, Problems, Source, editor, output};

/// Terraform finds a provider's binary by this prefix.
const PREFIX: &str = "terraform-provider-";
const MANIFEST: &str = "Cargo.toml";

macro_rules! copy_of {
    ($file:literal) => {
        include_str!(concat!("../../templates/init/", $file))
    };
}

/// The file that tells a registry which protocol the provider speaks, and its text.
pub const REGISTRY_MANIFEST: (&str, &str) =
    ("terraform-registry-manifest.json", copy_of!("terraform-registry-manifest.json"));

enum Content {
    Text(&'static str),
    Template(&'static str),
}

/// The crate needs all of these as they are written here.
const CRATE: [(&str, Content); 3] = [
    (MANIFEST, Content::Template("init/Cargo.toml.jinja")),
    ("src/main.rs", Content::Text(copy_of!("main.rs"))),
    (".cargo/config.toml", Content::Text(copy_of!("config.toml"))),
];

/// A repository may have its own of these already, which then stay.
const SURROUNDING: [(&str, Content); 9] = [
    ("README.md", Content::Template("init/README.md.jinja")),
    (".gitignore", Content::Text(copy_of!("gitignore"))),
    (".gitattributes", Content::Text(copy_of!("gitattributes"))),
    (REGISTRY_MANIFEST.0, Content::Text(REGISTRY_MANIFEST.1)),
    (".github/actions/tfsmith/action.yml", Content::Text(copy_of!("github/actions/tfsmith/action.yml"))),
    (".github/workflows/api.yml", Content::Text(copy_of!("github/workflows/api.yml"))),
    (".github/workflows/ci.yml", Content::Template("init/github/workflows/ci.yml.jinja")),
    (".github/workflows/docs.yml", Content::Text(copy_of!("github/workflows/docs.yml"))),
    (".github/workflows/release.yml", Content::Text(copy_of!("github/workflows/release.yml"))),
];

const ONLY_HERE: &str = "
This crate builds only on this machine, since Cargo.toml finds tfsmith by a path. For one that builds anywhere,
as the workflows need, pass `--runtime GIT_URL --rev COMMIT`, or make that change in Cargo.toml later.
";

#[derive(clap::Args)]
pub struct Init {
    /// The crate's folder [default: the current one]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The provider's name [default: the one in overrides/provider.yaml, or the folder's]
    #[arg(long)]
    name: Option<String>,
    /// tfsmith's repository, as a folder or a Git URL [default: the folder that this program was built from]
    #[arg(long, value_name = "DIR|URL")]
    runtime: Option<String>,
    /// The commit or tag at that URL that this program was built from [default: the newest commit]
    #[arg(long, value_name = "COMMIT", requires = "runtime")]
    rev: Option<String>,
}

impl Init {
    /// Returns what to tell the author. If one of the crate's own files exists, nothing is written.
    pub fn run(self, root: &Path) -> Result<String, Problems> {
        let folder = self.folder.as_deref().unwrap_or(root);
        let name = checked_name(self.name.or_else(|| declared_name(folder)).or_else(|| folder_name(folder)))?;
        let dependency = Dependency::new(self.runtime, self.rev)?;
        let exists = |file: &str| folder.join(file).symlink_metadata().is_ok();

        let taken = CRATE.iter().filter(|(file, _)| exists(file)).map(|(file, _)| {
            Problem::new(folder.join(file).display().to_string(), "this file exists already")
                .with_help("run `init` in a new folder")
        });
        let taken: Vec<_> = taken.collect();
        if !taken.is_empty() {
            return Err(Problems(taken));
        }

        let context = json!({ "package": format!("{PREFIX}{name}"), "dependency": dependency });
        let (templates, mut report) = (Templates::new(), String::new());
        for (file, content) in CRATE.iter().chain(&SURROUNDING) {
            let path = folder.join(file);
            if exists(file) {
                report += &format!("Kept {}\n", path.display());
                continue;
            }
            let text = match *content {
                Content::Text(text) => text.to_owned(),
                Content::Template(name) => {
                    templates.render(name, &context).map_err(|it| Problem::new(name, it))?
                }
            };
            output::create(&path, &text)?;
            report += &format!("Wrote {}\n", path.display());
        }
        editor::write_schemas(&folder.join("overrides"))?;
        if let Dependency::Path { .. } = dependency {
            report += ONLY_HERE;
        }
        Ok(report)
    }
}

fn declared_name(folder: &Path) -> Option<String> {
    let provider = Source::read(&folder.join("overrides").join(PROVIDER_FILE)).ok()?.parse().ok()?;
    Some(provider["name"].as_str()?.to_owned())
}

fn folder_name(folder: &Path) -> Option<String> {
    let manifest = std::path::absolute(folder.join(MANIFEST)).ok()?;
    provider_name(manifest.parent()?.file_name()?.to_str()?.trim_start_matches(PREFIX))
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

/// Where the crate gets the runtime, which must be of one version with the generator.
#[derive(Serialize)]
#[serde(tag = "source", rename_all = "lowercase")]
enum Dependency {
    Git { url: String, rev: Option<String> },
    Path { folder: String },
}

impl Dependency {
    fn new(runtime: Option<String>, rev: Option<String>) -> Result<Self, Problem> {
        let checkout = match runtime {
            Some(url) if url.contains("://") => return Ok(Self::Git { url, rev }),
            Some(_) if rev.is_some() => {
                let problem = Problem::new("--rev", "only a Git URL has a revision");
                return Err(problem.with_help("give `--runtime` as a URL, such as https://… or ssh://…"));
            }
            Some(folder) => PathBuf::from(folder),
            None => Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""),
        };
        match std::path::absolute(&checkout) {
            Ok(folder) if folder.join("runtime").join(MANIFEST).is_file() => {
                Ok(Self::Path { folder: folder.components().as_path().display().to_string() })
            }
            _ => Err(Problem::new(checkout.display().to_string(), "tfsmith's source is not in this folder")
                .with_help("pass `--runtime` with the folder or the Git URL of tfsmith's repository")),
        }
    }
}
