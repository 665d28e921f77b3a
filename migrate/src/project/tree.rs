//! Finds and parses the modules of a project.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use hcl_edit::structure::Block;

use super::module::{Module, tidy_path};
use crate::notice::Notice;
use crate::program::Program;
use crate::syntax::nodes::{is_repeated, label};
use crate::syntax::source::Source;

const DEEPEST_MODULE: usize = 100;

#[derive(Default)]
pub struct Project {
    /// Each after the modules that it calls.
    pub modules: Vec<Module>,
    /// Whose choice of files this is.
    reader: Program,
    /// By real path. `None` while the module is being loaded.
    found: HashMap<PathBuf, Option<usize>>,
}

impl Project {
    pub fn load(dirs: &[PathBuf], reader: Program) -> Result<Self, Notice> {
        let mut project = Self { reader, ..Self::default() };
        for dir in dirs {
            let Some(index) = project.load_module(&tidy_path(dir), 0)? else { continue };
            project.modules[index].is_root = true;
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

    /// Whether it lies outside every root's folder, where other projects may call it too.
    pub fn is_shared(&self, module: &Module) -> bool {
        let real = |module: &Module| module.dir.canonicalize().ok();
        let Some(dir) = real(module) else { return false };
        !self.roots().filter_map(real).any(|root| dir.starts_with(root))
    }

    /// The `module` blocks that call a module, each with the module that it stands in.
    pub fn calls_of(&self, index: usize) -> impl Iterator<Item = (usize, &Block)> {
        self.modules.iter().enumerate().flat_map(move |(caller, module)| {
            let calls = module.blocks("module").map(move |(_, call)| (caller, call));
            calls.filter(move |(_, call)| module.calls.get(label(call, 0)) == Some(&index))
        })
    }

    /// What the addresses in a module begin with, such as `module.a[KEY].`, for each way that it is called.
    pub fn address_prefixes(&self, index: usize) -> BTreeSet<String> {
        let mut prefixes = BTreeSet::new();
        for (caller, call) in self.calls_of(index) {
            let step = format!("module.{}{}.", label(call, 0), if is_repeated(call) { "[KEY]" } else { "" });
            prefixes.extend(self.address_prefixes(caller).into_iter().map(|prefix| prefix + &step));
        }
        if prefixes.is_empty() || self.modules[index].is_root {
            prefixes.insert(String::new());
        }
        prefixes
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
        let mut module = Module::read(dir, self.reader)?;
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
