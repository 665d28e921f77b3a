//! Finds the operations that create, read, update, delete and list one kind of object.

use std::collections::BTreeSet;
use std::rc::Rc;

use tfsmith_model::Method;

use super::answers::{self, is_list};
use super::paths::{self, Paths};
use crate::evidence::key;
use crate::lower::Survey;
use crate::openapi::{Route, Shape};
use crate::words::{mentions, singular};

#[rustfmt::skip]
const MAKING: [&str; 14] = [
    "add", "adds", "assign", "attach", "create", "creates", "grant", "insert", "new", "register", "registers",
    "upsert", "upserts", "upload",
];
const CHANGING: [&str; 7] = ["edit", "edits", "modify", "modifies", "patch", "update", "updates"];
const LOOKING: [&str; 7] = ["filter", "find", "list", "lists", "query", "search", "validate"];

/// Operation names.
pub struct Family<'a> {
    /// Where the object lives, which names it.
    pub pattern: &'a str,
    pub create: &'a str,
    /// The create is a PUT of which nothing says that it makes an object.
    pub is_create_doubtful: bool,
    pub read: Option<&'a str>,
    /// Any of these might update it.
    pub updates: Vec<&'a str>,
    /// Only the object of which there is always one has none.
    pub delete: Option<&'a str>,
    pub list: Option<&'a str>,
}

pub fn find<'a>(survey: &'a Survey, paths: &'a Paths) -> Vec<Family<'a>> {
    let finder = Finder { survey, paths };
    let mut families: Vec<_> =
        paths.patterns().filter_map(|it| finder.of_item(it).or_else(|| finder.singleton(it))).collect();
    // Where two paths lead to one object, the create goes to the current one.
    families.sort_by_key(|family| family.delete.is_some_and(|it| finder.is_deprecated(it)));
    let mut creates = BTreeSet::new();
    families.retain(|family| creates.insert(family.create));
    families
}

struct Finder<'a> {
    survey: &'a Survey,
    paths: &'a Paths,
}

impl<'a> Finder<'a> {
    fn of_item(&self, item: &'a str) -> Option<Family<'a>> {
        let collection = self.paths.collection(item)?;
        let at_item = |method| self.paths.operation(method, item);
        let delete = at_item(Method::Delete)?;
        let read = at_item(Method::Get).filter(|read| self.object(read).is_some());
        let sure = self.create_in_place(item, collection).or_else(|| self.create_elsewhere(item, read?));
        let create = sure.or(at_item(Method::Put).filter(|put| !self.takes_id(put)))?;
        let (pattern, read) = match read.is_none().then(|| self.read_elsewhere(item, create)).flatten() {
            Some((pattern, read)) => (pattern, Some(read)),
            None => (item, read),
        };

        let post = at_item(Method::Post).filter(|post| *post != create && self.says(post, &CHANGING));
        let on_collection =
            [Method::Patch, Method::Put].map(|method| self.paths.operation(method, collection));
        let updates = [at_item(Method::Patch), at_item(Method::Put), post].into_iter().chain(on_collection);
        let lists = [collection.to_owned(), paths::pattern(self.route(create))];
        let list = lists
            .iter()
            .filter(|it| !paths::is_item(it) || *it == collection)
            .find_map(|it| self.paths.operation(Method::Get, it));
        Some(Family {
            pattern,
            create,
            is_create_doubtful: sure.is_none(),
            read,
            updates: updates.flatten().collect(),
            delete: Some(delete),
            list: list.filter(|list| is_list(self.survey, list)),
        })
    }

    /// The account has exactly one of these, which is written over but never made.
    fn singleton(&self, pattern: &'a str) -> Option<Family<'a>> {
        let at = |method| self.paths.operation(method, pattern);
        let (read, write) = (at(Method::Get)?, at(Method::Patch).or(at(Method::Put))?);
        if pattern.contains('{')
            || at(Method::Post).or(at(Method::Delete)).is_some()
            || self.paths.has_items(pattern)
        {
            return None;
        }
        let (reply, request) =
            (self.survey.usage(read, false, None)?.reply?, self.survey.usage(write, false, None)?.request);
        request.fields.keys().any(|field| reply.fields.contains_key(field)).then(|| Family {
            pattern,
            create: write,
            is_create_doubtful: false,
            read: Some(read),
            updates: vec![write],
            delete: None,
            list: None,
        })
    }

    fn create_in_place(&self, item: &str, collection: &str) -> Option<&'a str> {
        let post = |pattern: &str| self.paths.operation(Method::Post, pattern);
        let on_item = post(item).filter(|it| self.makes(it));
        let on_collection = post(collection).filter(|it| self.makes(it) || !self.says(it, &LOOKING));
        let put = self.paths.operation(Method::Put, item).filter(|put| self.makes(put) || self.is_link(put));
        let by_verb = || post(&format!("{collection}/create")).or_else(|| post(&format!("{collection}/new")));
        on_item.filter(|it| !self.takes_id(it)).or(on_collection).or(on_item).or_else(by_verb).or(put)
    }

    /// `POST /orgs/{}/teams` makes what `/teams/{}` reads, if both answer with the same object.
    fn create_elsewhere(&self, item: &str, read: &str) -> Option<&'a str> {
        let object = self.object(read)?;
        let has_own_items = |collection: &str| {
            let delete = self.paths.operation(Method::Delete, &format!("{collection}/{}", paths::PARAMETER));
            delete.is_some_and(|it| !self.is_deprecated(it))
        };
        let collections = self.paths.namesakes(item).filter(|it| !paths::is_item(it) && !has_own_items(it));
        let creates = collections.filter_map(|it| Some((it, self.paths.operation(Method::Post, it)?)));
        let fitting = creates.filter(|(_, it)| {
            self.makes(it) && self.object(it).is_some_and(|made| are_one_kind(&made, &object))
        });
        let parents = paths::parameter_count(item) - 1;
        let rank = |(pattern, create): &(&str, &str)| {
            (self.is_deprecated(create), paths::parameter_count(pattern).abs_diff(parents), pattern.len())
        };
        fitting.min_by_key(rank).map(|(_, create)| create)
    }

    /// What `/admin/users/{}` deletes, `/users/{}` may read.
    fn read_elsewhere(&self, item: &str, create: &str) -> Option<(&'a str, &'a str)> {
        let made = self.object(create)?;
        let parameters = |name: &str| self.route(name).parameters().collect::<Vec<_>>();
        let delete = self.paths.operation(Method::Delete, item)?;
        let items = self.paths.namesakes(item).filter(|it| paths::is_item(it));
        let mut reads = items.filter_map(|it| Some((it, self.paths.operation(Method::Get, it)?)));
        reads.find(|(_, read)| {
            parameters(read) == parameters(delete)
                && self.object(read).is_some_and(|it| are_one_kind(&it, &made))
        })
    }

    fn route(&self, operation: &str) -> &'a Route {
        &self.survey.document().routes[operation]
    }

    fn object(&self, operation: &str) -> Option<Rc<Shape>> {
        answers::object(
            self.survey,
            operation,
            &singular(paths::noun(&paths::pattern(self.route(operation)))),
        )
    }

    fn is_deprecated(&self, operation: &str) -> bool {
        self.survey.document().is_deprecated(self.route(operation))
    }

    fn says(&self, operation: &str, words: &[&str]) -> bool {
        mentions(operation, words) || mentions(self.survey.document().title(self.route(operation)), words)
    }

    /// Whether its words or its statuses say that it makes an object. Some APIs answer every write with 201.
    fn makes(&self, operation: &str) -> bool {
        let statuses = self.survey.document().statuses(self.route(operation));
        let has_other_success = statuses.iter().any(|it| [200, 204].contains(it));
        self.says(operation, &MAKING)
            || statuses.contains(&201) && (has_other_success || !self.says(operation, &CHANGING))
    }

    /// A PUT with nothing to say about the object can only be what links it, as in `/teams/{}/members/{}`.
    fn is_link(&self, put: &str) -> bool {
        let signature = self.survey.document().signature(self.route(put));
        signature.body.is_none() && signature.other_body.is_none() && !self.says(put, &CHANGING)
    }

    fn takes_id(&self, operation: &str) -> bool {
        self.route(operation).parameters().last().is_some_and(key::is_id)
    }
}

/// A create may answer with a shorter form of the object than the read does.
fn are_one_kind(one: &Shape, other: &Shape) -> bool {
    let shared = one.fields.keys().filter(|name| other.fields.contains_key(*name)).count();
    5 * shared >= 4 * one.fields.len().max(other.fields.len())
}
