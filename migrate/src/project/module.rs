//! The files of one module.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use serde_json::Value as Json;

use crate::notice::Notice;
use crate::program::Program;
use crate::syntax::nodes::{argument, label};
use crate::syntax::source::{BYTE_ORDER_MARK, Source, check_limits, read_text};

#[derive(Default)]
pub struct Module {
    pub dir: PathBuf,
    pub is_root: bool,
    /// Override files come last, as Terraform applies them.
    pub files: Vec<Source>,
    /// OpenTofu reads a `.tofu` file here in place of the `.tf` file of the same name.
    pub has_shadowed_file: bool,
    pub json: Vec<JsonFile>,
    pub tests: Vec<Source>,
    /// The local modules that it calls, by the label of the call.
    pub calls: HashMap<String, usize>,
}

pub struct JsonFile {
    pub path: PathBuf,
    pub text: String,
    pub content: Json,
}

impl Module {
    /// The files that `program` reads in `dir`.
    pub fn read(dir: &Path, program: Program) -> Result<Self, Notice> {
        let mut module = Self { dir: dir.to_owned(), ..Self::default() };
        let tests = dir.join("tests");
        let test_files = if tests.is_dir() { files_in(&tests)? } else { Vec::new() };
        let own = files_in(dir)?.into_iter().map(|path| (path, true));
        for (path, is_own) in own.chain(test_files.into_iter().map(|path| (path, false))) {
            let is = |endings: &[&str]| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending));
            if is(&[".tftest.hcl", ".tofutest.hcl", ".tfmock.hcl"]) {
                module.tests.push(Source::read(&path)?);
            } else if is_own
                && is(&[".tf"])
                && program == Program::OpenTofu
                && path.with_extension("tofu").exists()
            {
                module.has_shadowed_file = true;
            } else if is_own && (is(&[".tf"]) || is(&[".tofu"]) && program == Program::OpenTofu) {
                module.files.push(Source::read(&path)?);
            } else if is(&[".tftest.json", ".tofutest.json"]) || is_own && is(&[".tf.json", ".tofu.json"]) {
                module.json.push(JsonFile::read(&path)?);
            }
        }
        module.files.sort_by_key(Source::is_override);
        Ok(module)
    }

    pub fn blocks<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = (&'a Source, &'a Block)> {
        self.files.iter().flat_map(move |file| file.body.get_blocks(kind).map(move |block| (file, block)))
    }

    /// An argument of a variable's declaration, as override files leave it.
    pub fn variable_setting(&self, name: &str, setting: &str) -> Option<&Expression> {
        let declarations = self.blocks("variable").filter(|(_, block)| label(block, 0) == name);
        declarations.filter_map(|(_, block)| argument(block, setting)).last()
    }

    pub fn has_link(&self) -> bool {
        self.files.iter().any(|file| file.is_link)
    }

    pub fn call_sources(&self) -> Vec<(String, String)> {
        let native = self
            .blocks("module")
            .map(|(_, call)| (label(call, 0), argument(call, "source").and_then(|source| source.as_str())));
        let json = self.json.iter().flat_map(|file| members(&file.content["module"]));
        let calls = native.chain(json.map(|(name, call)| (name, call["source"].as_str())));
        calls.filter_map(|(name, source)| Some((name.to_owned(), source?.to_owned()))).collect()
    }

    pub fn local_dir(&self, source: &str) -> Option<PathBuf> {
        let source = source.replace('\\', "/");
        (source.starts_with("./") || source.starts_with("../")).then(|| tidy_path(&self.dir.join(source)))
    }

    pub fn run_dir(&self, run: &Block) -> Option<PathBuf> {
        self.local_dir(argument(run.body.get_blocks("module").next()?, "source")?.as_str()?)
    }
}

impl JsonFile {
    pub fn read(path: &Path) -> Result<Self, Notice> {
        let text = read_text(path)?;
        check_limits(path, &text)?;
        Self::parse(path, text)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self, Notice> {
        let content = serde_json::from_str(text.trim_start_matches(BYTE_ORDER_MARK)).map_err(|error| {
            Notice::error(path, format!("This doesn't parse: {error}")).at_line(error.line())
        })?;
        Ok(Self { path: path.to_owned(), text, content })
    }
}

/// The entries of a block in Terraform's JSON syntax, which is an object or a list of them.
pub fn members(block: &Json) -> impl Iterator<Item = (&str, &Json)> {
    let objects = block.as_array().map_or(std::slice::from_ref(block), Vec::as_slice);
    objects.iter().filter_map(Json::as_object).flatten().map(|(name, value)| (name.as_str(), value))
}

/// In order, and without the hidden files that Terraform passes over.
pub fn files_in(dir: &Path) -> Result<Vec<PathBuf>, Notice> {
    let entries = fs::read_dir(dir).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|error| Notice::error(dir, error))?;
    let shown = entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> =
        shown.map(|entry| tidy_path(&entry.path())).filter(|path| !path.is_dir()).collect();
    paths.sort();
    Ok(paths)
}

/// Without `.` steps, which only clutter messages.
pub fn tidy_path(path: &Path) -> PathBuf {
    let tidy: PathBuf = path.components().filter(|step| *step != Component::CurDir).collect();
    if tidy.as_os_str().is_empty() { ".".into() } else { tidy }
}
