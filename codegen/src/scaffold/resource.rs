//! Finds the operations that create, read, update, delete and list one kind of object.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json, json};
use tfsmith_model::Method;

use super::Reasons;
use super::attributes::{self, View};
use super::data_source::is_list;
use super::draft::{Draft, call, envelope, field_called, key_attribute};
use super::paths::{self, Paths};
use crate::lower::{Kind, Survey, Usage};
use crate::openapi::Shape;

/// Where an answer that describes a job names the object that the job is about.
const REFERENCES: [&str; 6] = ["reference", "resource", "target", "entity", "object", "result"];

/// Operation names.
struct Family<'a> {
    create: &'a str,
    read: Option<&'a str>,
    update: Option<&'a str>,
    /// Takes the place of `update` if the object's key is in its body.
    update_on_collection: Option<&'a str>,
    delete: Option<&'a str>,
    list: Option<&'a str>,
}

pub fn drafts(
    survey: &Survey,
    paths: &Paths,
    covered: &BTreeSet<String>,
    reasons: &mut Reasons,
) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for pattern in paths.patterns() {
        let Some(family) = family(survey, paths, pattern).filter(|it| !covered.contains(it.create)) else {
            continue;
        };
        match draft(survey, &family, paths.name(pattern)) {
            Ok(draft) => drafts.push(draft),
            Err(reason) => {
                let writes = [Some(family.create), family.update, family.delete].into_iter().flatten();
                reasons.extend(writes.map(|name| (name.to_owned(), reason.to_owned())));
            }
        }
    }
    drafts
}

fn family<'a>(survey: &Survey, paths: &'a Paths, pattern: &str) -> Option<Family<'a>> {
    let [read, post, put, patch, delete] =
        [Method::Get, Method::Post, Method::Put, Method::Patch, Method::Delete]
            .map(|it| paths.operation(it, pattern));
    // A PATCH that takes a list of edits, as JSON Patch does, has no field for any attribute.
    let takes_edits = |it: &&str| {
        survey.usage(it, false, None).is_some_and(|usage| {
            usage.request.fields.get("body").is_some_and(|body| body.places == ["/body"])
        })
    };
    let patch = patch.filter(|it| !takes_edits(it));
    let mut family =
        Family { create: "", read, update: patch.or(put), update_on_collection: None, delete, list: None };
    let Some(collection) = paths::collection(pattern) else {
        // The account has exactly one of these, which is written over but never made.
        let (reply, write) =
            (survey.usage(read?, false, None)?.reply?, survey.usage(family.update?, false, None)?);
        let is_alone = !pattern.contains('{') && post.or(delete).is_none() && !paths.has_items(pattern);
        let is_read_back = write.request.fields.keys().any(|field| reply.fields.contains_key(field));
        return Some(Family { create: family.update?, ..family }).filter(|_| is_alone && is_read_back);
    };
    let on_collection = |method| paths.operation(method, collection);
    family.create = on_collection(Method::Post).or(post).or(put.filter(|put| creates(survey, put)))?;
    family.update_on_collection = on_collection(Method::Patch).or(on_collection(Method::Put));
    family.list = on_collection(Method::Get).filter(|list| is_list(survey, list));
    read.or(delete).and(Some(family))
}

/// Whether a PUT makes the object at its path. One that takes an id does so only if it says so.
fn creates(survey: &Survey, put: &str) -> bool {
    survey.usage(put, false, None).is_some_and(|usage| {
        let takes_id = usage
            .path_parameters
            .last()
            .is_some_and(|it| it.name.to_snake_case().rsplit('_').next() == Some("id"));
        let words = format!("{put} {}", usage.summary.unwrap_or_default()).to_lowercase();
        !takes_id || words.contains("create") || words.contains("upsert")
    })
}

fn draft(survey: &Survey, family: &Family, name: String) -> Result<Draft, &'static str> {
    const UNUSABLE: &str = "its answer has no one list to page through";
    let sample = survey.usage(family.read.unwrap_or(family.create), false, None).and_then(|it| it.reply);
    let envelope = sample.and_then(|reply| envelope(survey, &reply, &name));
    let usage = |name: Option<&str>| survey.usage(name?, false, envelope);
    let (create, read, delete) =
        (usage(Some(family.create)).ok_or(UNUSABLE)?, usage(family.read), usage(family.delete));
    let list = family.list.and_then(|name| survey.usage(name, true, None)).filter(is_bare);
    let item = list.as_ref().and_then(|list| survey.item_shape(list));
    let object =
        read.as_ref().map_or(item.clone(), |read| read.reply.clone()).filter(|it| !it.fields.is_empty());
    let object = object.ok_or("no operation reads the object back")?;
    let key = match read.as_ref().or(delete.as_ref()).filter(|it| !it.path_parameters.is_empty()) {
        Some(_) if delete.is_none() => {
            return Err("no operation deletes the object, so `destroy` would leave it behind");
        }
        Some(addressing) => Some(Key::find(addressing, &create, &object)?),
        None => None,
    };
    let has_key =
        |shape: &Shape| key.as_ref().is_some_and(|key| field_called(shape, &key.attribute).is_some());
    let list = list.filter(|_| item.is_some_and(|item| has_key(&item)));
    let update =
        usage(family.update).or(usage(family.update_on_collection).filter(|it| has_key(&it.request)));

    let requests =
        [Some(&create), update.as_ref()].into_iter().flatten().map(|it| View::request(&it.request));
    let mut views: Vec<_> = requests.chain([View::answer(&object)]).collect();
    if let [_, update, _] = &mut views[..] {
        // The update's own path only addresses the object.
        std::rc::Rc::make_mut(&mut update.shape)
            .fields
            .retain(|_, it| it.places.iter().any(|at| !at.starts_with("/path/")));
    }
    let noun = name.rsplit('_').next().filter(|noun| crate::lower::is_name(noun)).unwrap_or("api");
    let mut attributes = attributes::overrides(survey.document(), &views, Some(noun));
    let (mut notes, mut id) = (Vec::new(), None);
    match key
        .as_ref()
        .map(|key| key.origin(survey, &create, &object, &name).map(|origin| (key, origin)))
        .transpose()?
    {
        Some((_, Origin::Answer(path))) => id = path,
        Some((key, Origin::Optional)) => {
            attributes.entry(&key.attribute).or_insert(json!({}))["required"] = json!(true)
        }
        Some((_, Origin::Required)) => {}
        None => notes.push("The API always has one of these, so `destroy` leaves it as it is.".to_owned()),
    }
    if let Some(reply) = &create.reply {
        let holder = reference(survey, reply, &name);
        let wrapper = holder.filter(|it| {
            let inner = survey.document().shape(&reply.fields[*it]);
            object.fields.keys().all(|field| inner.fields.contains_key(field))
        });
        let is_extra = |it: &&String| {
            Some(*it) != wrapper
                && !object.fields.contains_key(*it)
                && !create.request.fields.contains_key(*it)
        };
        let extra: Vec<_> = reply.fields.keys().filter(is_extra).map(String::as_str).collect();
        if holder != wrapper && !extra.is_empty() {
            notes.push(
                "The create answers with a job. If the object is not ready at once, add `wait`.".to_owned(),
            );
        } else if !extra.is_empty() {
            notes.push(format!(
                "Only the create's answer has {}, which no attribute holds.",
                extra.join(", ")
            ));
        }
    }

    let roles =
        [("create", Some(create)), ("read", read), ("update", update), ("delete", delete), ("list", list)];
    let roles: Vec<_> = roles.into_iter().filter_map(|(role, usage)| Some((role, usage?))).collect();
    let spell = |(role, usage): &(&str, Usage)| {
        let keys = key.as_ref().filter(|it| it.is_shadowed && !["create", "list"].contains(role));
        let keys =
            keys.zip(usage.path_parameters.last()).map(|(key, last)| json!({ last.name: key.attribute }));
        let details = [("id", json!(id.as_ref().filter(|_| *role == "create"))), ("keys", json!(keys))];
        (
            (*role).into(),
            call(usage.call.operation.name, Map::from_iter(details.map(|(key, it)| (key.to_owned(), it)))),
        )
    };
    let operations = roles.iter().map(|(_, usage)| usage.call.operation.name.to_owned()).collect();
    let mut draft = Draft { notes, ..Draft::new(survey, Kind::Resource, vec![name], operations) };
    draft.set("operations", roles.iter().map(spell).collect::<serde_yaml::Mapping>());
    draft.set("envelope", envelope);
    draft.set("key", key.filter(|key| !key.is_inferred).map(|key| key.attribute));
    draft.set("attributes", Json::from(attributes));
    Ok(draft)
}

/// Whether it needs nothing but its path.
pub fn is_bare(usage: &Usage) -> bool {
    usage.request.fields.values().all(|field| !field.required || field.places[0].starts_with("/path/"))
}

/// The attribute that fills the last parameter of the object's path.
struct Key {
    attribute: String,
    /// Lowering finds it without being told.
    is_inferred: bool,
    /// The create has another parameter in that place, such as a name where the rest take an id.
    is_shadowed: bool,
}

/// Where a new object's key comes from.
enum Origin {
    Required,
    /// The configuration may give it, and must, since the answer doesn't.
    Optional,
    /// With the path to it, unless lowering finds that itself.
    Answer(Option<String>),
}

impl Key {
    fn find(addressing: &Usage, create: &Usage, object: &Shape) -> Result<Self, &'static str> {
        const UNKNOWN: &str = "no field of the object matches the last parameter of its path";
        let (last, _) = addressing.path_parameters.split_last().ok_or(UNKNOWN)?;
        let parameter = last.name.to_snake_case();
        let (in_place, parents): (Vec<_>, Vec<_>) =
            create.path_parameters.iter().partition(|it| it.prefix == last.prefix);
        if in_place.iter().any(|it| it.name == last.name) {
            return Ok(Self { attribute: parameter, is_inferred: true, is_shadowed: false });
        }
        let in_request = || field_called(&create.request, &parameter).map(|_| parameter.clone());
        let attribute = key_attribute(object, last.name).or_else(in_request).ok_or(UNKNOWN)?;
        if parents.iter().any(|parent| parent.field.to_snake_case() == attribute) {
            return Err("the object's key has the same name as its parent's");
        }
        let is_inferred = attribute == parameter || attribute == "id" && in_request().is_none();
        Ok(Self { attribute, is_inferred, is_shadowed: !in_place.is_empty() })
    }

    fn origin(
        &self,
        survey: &Survey,
        create: &Usage,
        object: &Shape,
        name: &str,
    ) -> Result<Origin, &'static str> {
        let (document, key) = (survey.document(), self.attribute.as_str());
        let sent = field_called(&create.request, key).map(|field| &create.request.fields[field]);
        let sent = sent.filter(|field| !document.shape(field).read_only);
        if sent.is_some_and(|field| field.required) {
            return Ok(Origin::Required);
        }
        let reply = create.reply.clone().unwrap_or_default();
        let is_whole = object.fields.keys().all(|field| reply.fields.contains_key(field));
        let is_part = reply.fields.keys().all(|field| object.fields.contains_key(field));
        let own = field_called(&reply, key);
        if own.is_some() && (is_whole || is_part) {
            return Ok(Origin::Answer(None));
        }
        let referred = reference(survey, &reply, name).and_then(|holder| {
            Some(format!("{holder}.{}", field_called(&document.shape(&reply.fields[holder]), key)?))
        });
        let is_named = |field: &&String| {
            let stem = field.to_snake_case().strip_suffix(&format!("_{key}")).map(str::to_owned);
            stem.is_some_and(|stem| is_reference(&stem, name))
        };
        // An id beside something that was sent is the object's. Any other may be a job's.
        let is_echo =
            reply.fields.keys().any(|field| field != key && create.request.fields.contains_key(field));
        let path = referred.or(reply.fields.keys().find(is_named).or(own.filter(|_| is_echo)).cloned());
        match (path, sent) {
            (None, Some(_)) => Ok(Origin::Optional),
            (None, None) => Err("it is unclear where the create's answer holds the new object's key"),
            (path, _) => Ok(Origin::Answer(path)),
        }
    }
}

/// The object inside a create's answer that stands for the new object.
fn reference<'a>(survey: &Survey, reply: &'a Shape, name: &str) -> Option<&'a String> {
    let mut holders = reply.fields.iter().filter(|(field, _)| is_reference(&field.to_snake_case(), name));
    holders.find(|(_, field)| !survey.document().shape(field).fields.is_empty()).map(|(field, _)| field)
}

fn is_reference(word: &str, name: &str) -> bool {
    REFERENCES.contains(&word) || format!("_{name}").ends_with(&format!("_{word}"))
}
