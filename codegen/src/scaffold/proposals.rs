//! Decides which types to draft, and what each is called.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tfsmith_model::Method;

use super::draft::Draft;
use super::family::{self, Family};
use super::names::{Names, valid_name};
use super::paths::{self, PARAMETER, Paths};
use super::{action, data_source, resource, verbs};
use crate::Problem;
use crate::lower::{Kind, Model, Survey};
use crate::openapi::{Document, Route};
use crate::report::suggestion;
use crate::words::plural;

/// Which operations to draft for.
#[derive(clap::Args, Default)]
pub struct Selection {
    /// Only the operations with this tag; may be repeated
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Only the operations at or below this path, such as /repos/{owner}/{repo}/labels; may be repeated
    #[arg(long = "path", value_name = "PATH")]
    paths: Vec<String>,
    /// A data source for every GET, not only for resources and catalogs
    #[arg(long)]
    all: bool,
}

/// A draft that has its name.
pub struct Proposal {
    pub kind: Kind,
    pub name: String,
    pub draft: Draft,
}

/// Why each operation that was considered for a draft is not in one.
pub type Reasons = BTreeMap<String, String>;

pub struct Proposer<'a> {
    survey: &'a Survey,
    paths: &'a Paths,
    names: Names<'a>,
    out: &'a Path,
    selection: &'a Selection,
    /// The operations that the overrides already use.
    covered: BTreeSet<&'a str>,
    /// By the name of its create, each resource that they declare.
    declared: BTreeMap<&'a str, &'a str>,
    taken: BTreeSet<(Kind, String)>,
    proposals: Vec<Proposal>,
    reasons: Reasons,
}

impl Selection {
    pub(super) fn has(&self, document: &Document, route: &Route) -> bool {
        let is_tagged = self.tags.iter().any(|tag| document.has_tag(route, tag));
        self.tags.is_empty() && self.paths.is_empty()
            || is_tagged
            || self.paths.iter().any(|path| is_below(route, path))
    }

    /// A filter that matches nothing is a mistake.
    pub(super) fn check(&self, document: &Document) -> Result<(), Problem> {
        let routes = || document.routes.values();
        let refuse = |flag, value: &str, known: BTreeSet<&str>| {
            let help = suggestion(value, &Vec::from_iter(known));
            Err(Problem::new(flag, format!("no operation matches `{}`", value.escape_debug()))
                .with_help(help))
        };
        if let Some(tag) = self.tags.iter().find(|tag| !routes().any(|it| document.has_tag(it, tag))) {
            return refuse("--tag", tag, routes().filter_map(|it| document.tag(it)).collect());
        }
        match self.paths.iter().find(|path| !routes().any(|it| is_below(it, path))) {
            Some(path) => refuse("--path", path, routes().map(|it| it.path).collect()),
            None => Ok(()),
        }
    }
}

fn is_below(route: &Route, path: &str) -> bool {
    let rest = route.path.strip_prefix(path.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', ':', '.']))
}

impl Proposal {
    pub fn path(&self) -> String {
        file_name(self.kind, &self.name)
    }
}

fn file_name(kind: Kind, name: &str) -> String {
    format!("{}/{name}.yaml", kind.folder())
}

impl<'a> Proposer<'a> {
    pub fn new(
        survey: &'a Survey,
        paths: &'a Paths,
        out: &'a Path,
        prefix: &'a str,
        existing: Option<&'a Model>,
        selection: &'a Selection,
    ) -> Self {
        let short = |name: &'a str| name.get(prefix.len() + 1..).unwrap_or(name);
        let resources = existing.iter().flat_map(|model| model.provider.resources);
        let types = existing.iter().flat_map(|model| model.schemas());
        Self {
            survey,
            paths,
            names: Names::new(survey, paths, prefix),
            out,
            selection,
            covered: existing.iter().flat_map(|model| &model.named_operations).copied().collect(),
            declared: resources.map(|it| (it.create.operation.name, short(it.schema.name))).collect(),
            taken: types.map(|(kind, schema)| (kind, short(schema.name).to_owned())).collect(),
            proposals: Vec::new(),
            reasons: Reasons::new(),
        }
    }

    pub fn propose(mut self) -> (Vec<Proposal>, Reasons) {
        let families = family::find(self.survey, self.paths);
        let names = distinct(families.iter().map(|it| self.names.of(it.pattern)).collect());
        let mut owners = BTreeMap::new();
        for (family, names) in families.iter().zip(names) {
            let Some(name) = self.resource(family, names) else { continue };
            owners.extend(family.read.map(|read| (read, name.clone())));
            owners.extend(family.list.map(|list| (list, plural(&name))));
            self.actions(family, &name);
        }
        self.data_sources(&owners);
        (self.proposals, self.reasons)
    }

    fn is_wanted(&self, operation: &str) -> bool {
        let document = self.survey.document();
        !self.covered.contains(operation) && self.selection.has(document, &document.routes[operation])
    }

    /// The name of the family's resource, whether it is drafted now or was there before.
    fn resource(&mut self, family: &Family, names: Vec<String>) -> Option<String> {
        if let Some(name) = self.declared.get(family.create) {
            return Some(name.to_string());
        }
        let writes: Vec<_> =
            [family.create].into_iter().chain(family.updates.clone()).chain(family.delete).collect();
        if self.covered.contains(family.create) || !writes.iter().any(|it| self.is_wanted(it)) {
            return None;
        }
        let name = self.free_name(Kind::Resource, names);
        let draft = resource::draft(self.survey, self.paths, family, &name);
        self.covered.extend(draft.iter().flat_map(|it| &it.operations).filter_map(|name| {
            let (name, route) = self.survey.document().routes.get_key_value(name)?;
            (route.method != Method::Get).then_some(name.as_str())
        }));
        self.record(Kind::Resource, name.clone(), draft, &writes).then_some(name)
    }

    fn actions(&mut self, family: &Family, owner: &str) {
        let document = self.survey.document();
        for verb in verbs::below(self.paths, family.pattern).into_iter().filter(|_| family.delete.is_some()) {
            if self.is_wanted(verb.operation) && !document.is_deprecated(&document.routes[verb.operation]) {
                let name =
                    self.free_name(Kind::Action, vec![valid_name(&format!("{owner} {}", verb.name), "run")]);
                let draft = action::draft(self.survey, verb.operation, &name);
                self.record(Kind::Action, name, draft, &[verb.operation]);
            }
        }
    }

    /// `owners` has the names for the reads and lists of resources.
    fn data_sources(&mut self, owners: &BTreeMap<&str, String>) {
        let routes = self.survey.document().routes.iter();
        let reads = routes.filter(|(name, route)| route.method == Method::Get && self.is_wanted(name));
        let mut reads: Vec<_> = reads.map(|(name, route)| (name.as_str(), paths::pattern(route))).collect();
        reads.retain(|(name, pattern)| {
            self.selection.all || owners.contains_key(name) || self.is_catalog(pattern)
        });
        // A resource's own reads have the first claim to a name, and then one object has.
        reads.sort_by_key(|(name, pattern)| (!owners.contains_key(name), !paths::is_item(pattern)));
        for (operation, pattern) in reads {
            let is_countable =
                self.paths.has_items(&pattern) && data_source::lists(self.survey, &pattern, operation);
            let mut names = if is_countable {
                self.names.of(&format!("{pattern}/{PARAMETER}")).iter().map(|name| plural(name)).collect()
            } else {
                self.names.of(&pattern)
            };
            names.splice(..0, owners.get(operation).cloned());
            let suffix = if paths::is_item(&pattern) { "details" } else { "list" };
            names.push(format!("{}_{suffix}", names[0]));
            let name = self.free_name(Kind::DataSource, names);
            let draft = data_source::draft(self.survey, self.paths, operation, &name);
            self.record(Kind::DataSource, name, draft, &[operation]);
        }
    }

    /// What a configuration picks from, such as `/images` and `/images/{}`: it has no parent, and is near the top.
    fn is_catalog(&self, pattern: &str) -> bool {
        let collection = self.paths.collection(pattern).unwrap_or(pattern);
        !collection.contains(PARAMETER)
            && self.names.depth(collection) <= 1 + usize::from(self.paths.has_items(collection))
    }

    fn free_name(&self, kind: Kind, names: Vec<String>) -> String {
        let numbered = names
            .first()
            .cloned()
            .into_iter()
            .flat_map(|name| (2..).map(move |number| format!("{name}_{number}")));
        let is_free = |name: &String| {
            !self.taken.contains(&(kind, name.clone()))
                && self.out.join(file_name(kind, name)).symlink_metadata().is_err()
        };
        names.into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    /// Says whether there is a draft.
    fn record(&mut self, kind: Kind, name: String, draft: Result<Draft, &str>, operations: &[&str]) -> bool {
        match draft {
            Ok(draft) => {
                self.taken.insert((kind, name.clone()));
                self.proposals.push(Proposal { kind, name, draft });
                true
            }
            Err(reason) => {
                self.reasons.extend(operations.iter().map(|name| (name.to_string(), reason.to_owned())));
                false
            }
        }
    }
}

/// Where several types would take one name, each takes a longer one if it has any.
fn distinct(mut names: Vec<Vec<String>>) -> Vec<Vec<String>> {
    let mut claims = BTreeMap::<_, usize>::new();
    names.iter().filter_map(|it| it.first()).for_each(|name| *claims.entry(name.clone()).or_default() += 1);
    for choices in names.iter_mut().filter(|it| it.len() > 1 && claims[&it[0]] > 1) {
        choices.remove(0);
    }
    names
}
