//! Drafts a resource from its family of operations.

use std::rc::Rc;

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json, json};

use super::answers::{envelope, field_called, is_bare, mirrors};
use super::attributes::{self, View};
use super::draft::{Draft, Question, call, line};
use super::family::Family;
use super::identity::{Binder, Identity};
use super::paths::Paths;
use super::verbs::{self, Effect};
use super::waits;
use crate::evidence::secret;
use crate::lower::{Survey, Usage};
use crate::openapi::Shape;

/// A request that shares the object's schema has these too, but only the server sets them.
#[rustfmt::skip]
const STAMPS: [&str; 10] = [
    "create_time", "created", "created_at", "creation_time", "last_modified", "modified", "modified_at",
    "update_time", "updated", "updated_at",
];

/// A family's operations, as the resource would use them.
struct Calls {
    envelope: Option<&'static str>,
    create: Usage,
    read: Option<Usage>,
    update: Option<Usage>,
    delete: Option<Usage>,
    list: Option<Usage>,
    object: Rc<Shape>,
}

/// Fails with the reason why it can't be one.
pub fn draft(survey: &Survey, paths: &Paths, family: &Family, name: &str) -> Result<Draft, &'static str> {
    let document = survey.document();
    let mut calls = Calls::of(survey, family, name)?;
    let mut identity = match calls.delete.as_ref().map(|delete| calls.read.as_ref().unwrap_or(delete)) {
        Some(addressing) => {
            let (create, update) = (&calls.create, calls.update.as_ref());
            Binder { document, create, update, addressing, object: &calls.object, name }.bind()?
        }
        None => Identity::default(),
    };
    calls.drop_unusable(survey, &identity)?;

    let (setters, notes) = setters(survey, paths, family, &calls);
    let mut draft = Draft::of_type(survey, calls.roles(&identity, &setters));
    draft.notes = notes;
    if family.delete.is_none() {
        draft.notes.push("The API always has one of these, so `destroy` leaves it as it is.".to_owned());
    } else if family.updates.contains(&family.create) {
        draft.notes.push("The create is a PUT, so it takes over an object that has the same key.".to_owned());
    }
    draft.question = identity.question.take();
    if family.is_create_doubtful {
        if draft.question.is_some() {
            return Err("neither its create nor its key is clear");
        }
        let text = format!("Does `{}` make an object where there is none?", family.create);
        draft.question = Some(Question { text, answers: vec![line("create", &json!(family.create))] });
    }
    draft.set("envelope", calls.envelope);
    let key = identity.attributes.last().cloned();
    match identity.evidence.take() {
        Some(evidence) => draft.set_because("key", key, evidence),
        None => draft.set("key", key),
    }
    draft.set("label", calls.label(&identity.overrides));
    if let Some(wait) = waits::until_settled(document, &calls.object, &calls.create.request) {
        draft.set("wait", wait);
        draft.set("timeouts", json!({ "create": "20m", "update": "20m" }));
    }
    let requests: Vec<_> = [Some(&calls.create), calls.update.as_ref()].into_iter().flatten().collect();
    draft.set("ignore", attributes::optional_headers(requests.iter().map(|it| &it.request)));
    draft.set("attributes", calls.attributes(survey, identity.overrides, name));
    Ok(draft)
}

/// The verbs that change in place what would otherwise replace the object, and notes on those that might.
fn setters(survey: &Survey, paths: &Paths, family: &Family, calls: &Calls) -> (Vec<Usage>, Vec<String>) {
    let (mut setters, mut notes, mut settable) = (Vec::new(), Vec::new(), Vec::new());
    for verb in verbs::below(paths, family.pattern).into_iter().filter(|_| family.delete.is_some()) {
        match verb.effect(survey, &calls.create, calls.update.as_ref(), &calls.object) {
            Effect::Sets(fields) if fields.iter().all(|it| !settable.contains(it)) => {
                settable.extend(fields);
                setters.extend(survey.usage(verb.operation, false, calls.envelope));
            }
            Effect::MaySet(fields) => notes.push(format!(
                "`{}` might change `{}` in place. If it does no more than that, add it to `update`.",
                verb.operation,
                fields.join("` and `")
            )),
            _ => {}
        }
    }
    (setters, notes)
}

impl Calls {
    fn of(survey: &Survey, family: &Family, name: &str) -> Result<Self, &'static str> {
        let sample = survey.usage(family.read.unwrap_or(family.create), false, None).and_then(|it| it.reply);
        let envelope = sample.and_then(|reply| envelope(survey, &reply, name));
        let usage = |name: &str| survey.usage(name, false, envelope);
        let create = usage(family.create).ok_or("its create can't be called")?;
        let (read, delete) = (family.read.and_then(usage), family.delete.and_then(usage));
        let list = family.list.and_then(|name| survey.usage(name, true, None)).filter(is_bare);
        let object = match &read {
            Some(read) => read.reply.clone(),
            None => list.as_ref().and_then(|list| survey.item_shape(list)),
        };
        let object = object.filter(|it| !it.fields.is_empty()).ok_or("no operation reads the object back")?;

        // Of a PATCH that only renews a secret and a PUT that takes everything, the second is the update. One that
        // takes a list of edits, as JSON Patch does, has no field for any attribute.
        let reach = |usage: &Usage| {
            let in_body = usage
                .request
                .fields
                .iter()
                .filter(|(_, it)| it.places.iter().any(|at| at.starts_with("/body/")));
            in_body
                .filter(|(name, _)| {
                    create.request.fields.contains_key(*name) || object.fields.contains_key(*name)
                })
                .count()
        };
        let depth = |usage: &Usage| usage.path_parameters.len();
        let updates = family.updates.iter().rev().filter_map(|name| usage(name)).filter(|it| reach(it) > 0);
        let update = updates.max_by_key(|it| (depth(it), reach(it)));
        Ok(Self { envelope, create, read, update, delete, list, object })
    }

    /// Leaves out a list that can't be searched for the object, and an update that can't be told which one is meant.
    fn drop_unusable(&mut self, survey: &Survey, identity: &Identity) -> Result<(), &'static str> {
        let Some(key) = identity.attributes.last() else { return Ok(()) };
        let source = identity.overrides.get(key).and_then(|it| it.get("read").or(it.get("api")));
        let source = source.and_then(|it| it.as_str().or(it[1].as_str()));
        let has_key = |shape: &Shape| match source {
            Some(path) => survey.document().field_at(shape, path).is_some(),
            None => field_called(shape, key).is_some(),
        };
        // A list must take every parameter of the object's path but the last, and no other: an import knows only those.
        let count = identity.attributes.len();
        self.list.take_if(|list| {
            list.path_parameters.len() + 1 != count || !survey.item_shape(list).is_some_and(|it| has_key(&it))
        });
        self.update.take_if(|update| update.path_parameters.len() < count && !has_key(&update.request));
        if self.read.is_none() && self.list.is_none() {
            Err("no field of the list's items is the object's key")
        } else {
            Ok(())
        }
    }

    /// What people know the object by, if the create takes no `name`.
    fn label(&self, for_keys: &Map<String, Json>) -> Option<&'static str> {
        let sent = |name| field_called(&self.create.request, name).map(|it| &self.create.request.fields[it]);
        let is_label = |name: &&'static str| {
            sent(name).is_some_and(|it| it.required)
                && (field_called(&self.object, name).is_some() || for_keys.contains_key(*name))
        };
        ["username", "login", "slug", "title"].into_iter().filter(|_| sent("name").is_none()).find(is_label)
    }

    fn roles(&self, identity: &Identity, setters: &[Usage]) -> Vec<(&'static str, Json)> {
        let on_object =
            |usage: &Usage| call(usage.call.operation.name, [("keys", identity.keys(usage, &self.create))]);
        let mut updates: Vec<_> = self.update.iter().chain(setters).map(on_object).collect();
        let roles = [
            ("create", Some(call(self.create.call.operation.name, [("id", json!(identity.id))]))),
            ("read", self.read.as_ref().map(on_object)),
            ("update", if updates.len() > 1 { Some(updates.into()) } else { updates.pop() }),
            ("delete", self.delete.as_ref().map(on_object)),
            ("list", self.list.as_ref().map(on_object)),
        ];
        roles.into_iter().filter_map(|(role, call)| Some((role, call?))).collect()
    }

    fn attributes(&self, survey: &Survey, for_keys: Map<String, Json>, name: &str) -> Map<String, Json> {
        let mut views = vec![View::request(&self.create.request)];
        views.extend(self.update.as_ref().map(|update| View::changes(&update.request)));
        views.push(View::answer(&self.object));
        let document = survey.document();
        let mut attributes = attributes::overrides(document, &views, name);
        let mut set = |field: &str, key: &str, value: Json| {
            attributes.entry(field.to_snake_case()).or_insert(json!({}))[key] = value;
        };
        let answered = self.create.reply.iter().flat_map(|it| &it.fields).chain(&self.create.beside_envelope);
        for (field, value) in answered {
            let is_shown_once =
                !self.object.fields.contains_key(field) && !self.create.request.fields.contains_key(field);
            if is_shown_once && secret::is_likely(document, name, field, &document.shape(value)) {
                set(field, "sensitive", json!(true));
            }
        }
        let requests = [Some(&self.create), self.update.as_ref()].into_iter().flatten().map(|it| &it.request);
        for (field, sent) in requests.filter(|it| mirrors(it, &self.object)).flat_map(|it| &it.fields) {
            let is_required = self.create.request.fields.get(field).is_some_and(|it| it.required);
            if STAMPS.contains(&field.to_snake_case().as_str())
                && !is_required
                && !document.shape(sent).read_only
            {
                set(field, "computed", json!(true));
            }
        }
        for (field, sent) in &self.create.request.fields {
            let shape = document.shape(sent);
            // Servers disagree on whether they keep it.
            let has_hash = shape.example.and_then(Json::as_str).is_some_and(|it| it.starts_with('#'));
            if has_hash
                && ["color", "colour"].contains(&field.as_str())
                && self.object.fields.contains_key(field)
            {
                set(field, "optional_prefix", json!("#"));
            }
        }
        attributes::add_keys(&mut attributes, for_keys);
        attributes
    }
}
