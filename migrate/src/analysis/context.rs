//! What all modules of one migration share.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use tfsmith_model::{Provider, Release, Schema};

use super::catalog::{Catalogs, ReadDataSource};
use super::values::{self, Values};
use crate::notice::Notice;
use crate::program::Program;
use crate::project::constraint::{Allowed, TODAY};
use crate::project::module::Module;
use crate::project::tree::Project;

pub struct Context<'a> {
    pub provider: &'a Provider,
    pub project: &'a Project,
    pub program: Program,
    /// The program, in every version that the project can be made to require, moves state between types.
    pub can_move: bool,
    pub catalogs: Catalogs<'a>,
    /// For each module.
    pub values: Vec<Values<'a>>,
    /// Every release that changed something, oldest first.
    pub releases: Vec<Release>,
    /// The provider's name means it in a module that doesn't say: so, unless the project says otherwise.
    pub owns_name: bool,
    pub notices: RefCell<BTreeSet<Notice>>,
}

impl<'a> Context<'a> {
    pub fn new(
        provider: &'a Provider,
        project: &'a Project,
        program: Program,
        can_move: bool,
        reader: Option<&'a ReadDataSource<'a>>,
    ) -> Self {
        let resources = provider.resources.iter().map(|resource| &resource.schema);
        let schemas = resources.chain(provider.data_sources.iter().map(|source| &source.schema));
        let releases = schemas.chain([&provider.schema]).flat_map(|schema| schema.history.releases());
        let mut requirements = project.modules.iter().flat_map(Module::requirements);
        Self {
            provider,
            project,
            program,
            can_move: can_move && project.modules.iter().all(|it| can_require(it, program.first_to_move())),
            catalogs: Catalogs::new(provider, project, reader),
            values: values::of_modules(project),
            releases: Vec::from_iter(releases.collect::<BTreeSet<_>>()),
            owns_name: requirements.all(|it| it.name != provider.schema.name || it.is_for(provider)),
            notices: RefCell::default(),
        }
    }

    /// The first release from this one on that changed something.
    pub fn first_change_from(&self, release: Release) -> Release {
        self.releases.iter().copied().find(|changed| *changed >= release).unwrap_or(TODAY)
    }

    /// The release of the provider that is doing the migration.
    pub fn own_release(&self) -> Release {
        Allowed::by([self.provider.version]).from
    }

    /// The local names of our provider in a module.
    pub fn names(&self, module: &'a Module) -> HashSet<&'a str> {
        let declared = module.requirements_for(self.provider).into_iter().map(|ours| ours.name);
        declared.chain(self.owns_name.then_some(self.provider.schema.name)).collect()
    }

    /// The type with this name or former name.
    pub fn schema(&self, is_data: bool, name: &str) -> Option<&'static Schema> {
        let resources = self.provider.resources.iter().filter(|_| !is_data).map(|&resource| &resource.schema);
        let sources = self.provider.data_sources.iter().filter(|_| is_data).map(|&source| &source.schema);
        let has_name = |schema: &&Schema| {
            schema.name == name || schema.history.names.iter().any(|(former, _)| *former == name)
        };
        resources.chain(sources).find(has_name)
    }

    pub fn report(&self, notice: Notice) {
        self.notices.borrow_mut().insert(notice);
    }
}

/// Whether a module's `required_version` starts at this release, or can be raised to it. One in a JSON
/// file is never rewritten.
fn can_require(module: &Module, release: Release) -> bool {
    let mut fixed = module.json_settings("required_version").filter_map(|version| version.as_str());
    Allowed::by(module.required_versions()).below > release
        && fixed.all(|it| Allowed::by([it]).from >= release)
}
