//! Finds and parses the modules of a project.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use hcl_edit::structure::Block;
use serde_json::Value as Json;

use crate::Notice;
use crate::source::{BYTE_ORDER_MARK, Source, argument, label};

const DEEPEST_MODULE: usize = 100;

#[derive(Default)]
pub struct Project {
    /// Each after the modules that it calls.
    pub modules: Vec<Module>,
    /// By real path. `None` while the module is being loaded.
    found: HashMap<PathBuf, Option<usize>>,
}

#[derive(Default)]
pub struct Module {
    pub dir: PathBuf,
    pub is_root: bool,
    pub files: Vec<Source>,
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

impl Project {
    pub fn load(dirs: &[PathBuf]) -> Result<Self, Notice> {
        let mut project = Self::default();
        for dir in dirs {
            let Some(index) = project.load_module(&tidy_path(dir), 0)? else { continue };
            let root = &mut project.modules[index];
            if root.files.is_empty() && root.json.is_empty() {
                return Err(Notice::error(
                    dir,
                    "There is no Terraform configuration here. Name a root module's folder.",
                ));
            }
            root.is_root = true;
        }
        // Tests may run modules of their own, which may have tests.
        let mut next = 0;
        while let Some(module) = project.modules.get(next) {
            let runs = module.tests.iter().flat_map(|test| test.body.get_blocks("run"));
            for dir in runs.filter_map(|run| module.run_dir(run)).collect::<Vec<_>>() {
                project.load_module(&dir, 0)?;
            }
            next += 1;
        }
        Ok(project)
    }

    pub fn of_text(path: &Path, text: &str) -> Result<Self, Notice> {
        let files = vec![Source::parse(path, text.to_owned())?];
        Ok(Self { modules: vec![Module { files, ..Module::default() }], ..Self::default() })
    }

    pub fn roots(&self) -> impl Iterator<Item = &Module> {
        self.modules.iter().filter(|module| module.is_root)
    }

    /// The module that a test's `run` block names.
    pub fn run_module(&self, module: &Module, run: &Block) -> Option<usize> {
        *self.found.get(&module.run_dir(run)?.canonicalize().ok()?)?
    }

    fn load_module(&mut self, dir: &Path, depth: usize) -> Result<Option<usize>, Notice> {
        let real = dir.canonicalize().map_err(|error| Notice::error(dir, error))?;
        if let Some(index) = self.found.get(&real) {
            return Ok(*index);
        }
        if depth > DEEPEST_MODULE {
            return Err(Notice::error(dir, format!("Modules are nested more than {DEEPEST_MODULE} deep.")));
        }
        self.found.insert(real.clone(), None);
        let mut module = Module::read(dir)?;
        for (name, source) in module.call_sources() {
            if let Some(child) = module.local_dir(&source) {
                module.calls.extend(self.load_module(&child, depth + 1)?.map(|index| (name, index)));
            }
        }
        self.modules.push(module);
        self.found.insert(real, Some(self.modules.len() - 1));
        Ok(Some(self.modules.len() - 1))
    }
}

impl Module {
    fn read(dir: &Path) -> Result<Self, Notice> {
        let mut module = Self { dir: dir.to_owned(), ..Self::default() };
        let tests = dir.join("tests");
        let test_files = if tests.is_dir() { files_in(&tests)? } else { Vec::new() };
        let own = files_in(dir)?.into_iter().map(|path| (path, true));
        for (path, is_own) in own.chain(test_files.into_iter().map(|path| (path, false))) {
            let is = |endings: &[&str]| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending));
            if is(&[".tftest.hcl", ".tofutest.hcl", ".tfmock.hcl"]) {
                module.tests.push(Source::read(&path)?);
            } else if is_own && is(&[".tf", ".tofu"]) {
                module.files.push(Source::read(&path)?);
            } else if is(&[".tftest.json", ".tofutest.json"]) || is_own && is(&[".tf.json", ".tofu.json"]) {
                module.json.push(JsonFile::read(&path)?);
            }
        }
        Ok(module)
    }

    pub fn blocks<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = (&'a Source, &'a Block)> {
        self.files.iter().flat_map(move |file| file.body.get_blocks(kind).map(move |block| (file, block)))
    }

    fn call_sources(&self) -> Vec<(String, String)> {
        let native = self
            .blocks("module")
            .map(|(_, call)| (label(call, 0), argument(call, "source").and_then(|source| source.as_str())));
        let json = self.json.iter().flat_map(|file| members(&file.content["module"]));
        let calls = native.chain(json.map(|(name, call)| (name, call["source"].as_str())));
        calls.filter_map(|(name, source)| Some((name.to_owned(), source?.to_owned()))).collect()
    }

    fn local_dir(&self, source: &str) -> Option<PathBuf> {
        let source = source.replace('\\', "/");
        (source.starts_with("./") || source.starts_with("../")).then(|| tidy_path(&self.dir.join(source)))
    }

    fn run_dir(&self, run: &Block) -> Option<PathBuf> {
        self.local_dir(argument(run.body.get_blocks("module").next()?, "source")?.as_str()?)
    }
}

impl JsonFile {
    pub fn read(path: &Path) -> Result<Self, Notice> {
        let text = fs::read_to_string(path).map_err(|error| Notice::error(path, error))?;
        let content = serde_json::from_str(text.trim_start_matches(BYTE_ORDER_MARK)).map_err(|error| {
            Notice { line: Some(error.line()), ..Notice::error(path, format!("This doesn't parse: {error}")) }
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
fn tidy_path(path: &Path) -> PathBuf {
    let tidy: PathBuf = path.components().filter(|step| *step != Component::CurDir).collect();
    if tidy.as_os_str().is_empty() { ".".into() } else { tidy }
}
