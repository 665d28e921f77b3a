//! Binds each parameter of an object's path to an attribute, and finds where a new object's key comes from.

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json, json};

use super::answers::{ends_with_words, field_called, mirrors};
use super::draft::{Question, call, line};
use super::names::valid_name;
use super::paths;
use crate::evidence::key::{self, Candidate, Finding};
use crate::lower::{RESERVED_NAMES, Usage};
use crate::openapi::{Document, Field, Kind, Shape};
use crate::words::singular;

/// Where an answer that describes a job names the object that the job is about.
const REFERENCES: [&str; 6] = ["reference", "resource", "target", "entity", "object", "result"];

#[derive(Default)]
pub struct Identity {
    /// The attribute for each parameter of the object's path. The last is its own key.
    pub attributes: Vec<String>,
    /// Why the last is what it is.
    pub evidence: Option<String>,
    /// What those attributes need in the draft.
    pub overrides: Map<String, Json>,
    /// The create's `id`, where lowering would not find the key by itself.
    pub id: Option<String>,
    pub question: Option<Question>,
}

pub struct Binder<'a> {
    pub document: &'a Document,
    pub create: &'a Usage,
    pub update: Option<&'a Usage>,
    /// The read, or else the delete.
    pub addressing: &'a Usage,
    pub object: &'a Shape,
    /// The type's name.
    pub name: &'a str,
}

impl Identity {
    /// The `keys` of a call on the object: those parameters whose place and name would not lead to their attribute.
    pub fn keys(&self, usage: &Usage, create: &Usage) -> Json {
        let is_in_create = |prefix: &str| create.path_parameters.iter().find(|it| it.prefix == prefix);
        let count = usage.path_parameters.len();
        let bound = usage
            .path_parameters
            .iter()
            .zip(&self.attributes)
            .enumerate()
            .filter(|_| count == self.attributes.len());
        let needed = bound.filter(|(index, (parameter, attribute))| match is_in_create(&parameter.prefix) {
            Some(twin) => index + 1 == count && twin.name != parameter.name,
            None => index + 1 < count && parameter.field.to_snake_case() != **attribute,
        });
        needed.map(|(_, (parameter, attribute))| (parameter.name.to_owned(), json!(attribute))).collect()
    }

    fn set(&mut self, attribute: &str, key: &str, value: impl Into<Json>) {
        self.overrides.entry(attribute).or_insert(json!({}))[key] = value.into();
    }
}

impl Binder<'_> {
    pub fn bind(&self) -> Result<Identity, &'static str> {
        let route = &self.document.routes[self.addressing.call.operation.name];
        let parameters = &self.addressing.path_parameters;
        let findings = key::find_all(self.document, route, self.object);
        let mut identity = Identity::default();
        for (index, (parameter, finding)) in parameters.iter().map(|it| it.name).zip(findings).enumerate() {
            let is_own = index + 1 == parameters.len();
            let attribute = match (self.in_create_path(index), finding) {
                (Some(field), Finding::Field(found, _)) if is_own => {
                    self.chosen_in_path(field, &found, &mut identity)
                }
                (Some(field), _) if is_own => field.to_snake_case(),
                (Some(field), _) => self.parent(field, index, &mut identity)?,
                (None, Finding::Field(found, because)) => {
                    identity.evidence =
                        Some(format!("`{{{parameter}}}` in the path is `{}`, since {because}.", found.path));
                    self.held(parameter, &found, is_own, &mut identity)?
                }
                (None, Finding::Unclear(_)) if !is_own => self.renamed_parent(parameter, &mut identity)?,
                (None, Finding::Unclear(candidates)) => {
                    self.unclear(parameter, &candidates, &mut identity)?
                }
            };
            if identity.attributes.contains(&attribute) {
                return Err("the object's key has the same name as its parent's");
            }
            identity.attributes.push(attribute);
        }
        Ok(identity)
    }

    /// The create's field for a parameter that its own path has too. One in the key's place may be another
    /// parameter, such as a name where the other calls take an id.
    fn in_create_path(&self, index: usize) -> Option<&str> {
        let wanted = &self.addressing.path_parameters[index];
        let is_own = index + 1 == self.addressing.path_parameters.len();
        let mut twins = self.create.path_parameters.iter();
        let twin = twins.find(|it| {
            if it.prefix == wanted.prefix {
                !is_own || it.name == wanted.name
            } else {
                !is_own && it.field == wanted.field
            }
        });
        twin.map(|it| it.field.as_str())
    }

    /// A key that the create's path gives, and that the object has under another name.
    fn chosen_in_path(&self, field: &str, found: &Candidate, identity: &mut Identity) -> String {
        let own = field.to_snake_case();
        if own == found.name && !found.path.contains('.') {
            return own;
        }
        let attribute = if own.ends_with(&found.name) { found.name.clone() } else { own };
        let repeats = |usage: &Usage| self.document.field_at(&usage.request, &found.path);
        let is_repeated =
            repeats(self.create).is_some() || self.update.and_then(repeats).is_some_and(|it| it.required);
        if is_repeated {
            identity.set(&attribute, "api", json!([field, found.path]));
        } else {
            identity.set(&attribute, "api", field);
            identity.set(&attribute, "read", found.path.as_str());
        }
        attribute
    }

    /// A parent's key. `{index}` in `/issues/{index}/comments` becomes `issue_index`.
    fn parent(&self, field: &str, index: usize, identity: &mut Identity) -> Result<String, &'static str> {
        let name = field.to_snake_case();
        if !key::is_anonymous(field) || name == "username" {
            return Ok(name);
        }
        let is_shared =
            self.create.request.fields[field].places.len() > 1 || self.object.fields.contains_key(field);
        if is_shared {
            return Err("a parameter for its parent has the same name as one of its own fields");
        }
        let parent =
            singular(paths::noun(self.addressing.path_parameters[index].prefix.trim_end_matches('/')));
        let attribute = valid_name(&format!("{parent} {name}"), "parent");
        if field_called(self.object, &attribute).or(field_called(&self.create.request, &attribute)).is_some()
        {
            return Ok(name);
        }
        identity.set(&attribute, "api", field);
        Ok(attribute)
    }

    /// What `POST /orgs/{org}/repos` makes is at `/repos/{owner}/{repo}`: each path has one parent, and the
    /// object reports it.
    fn renamed_parent(&self, parameter: &str, identity: &mut Identity) -> Result<String, &'static str> {
        const UNFILLED: &str =
            "nothing that the create takes or returns fills a parameter of the object's path";
        let ([only], [_, _]) = (&self.create.path_parameters[..], &self.addressing.path_parameters[..])
        else {
            return Err(UNFILLED);
        };
        let attribute = parameter.to_snake_case();
        let holder = field_called(self.object, &attribute).ok_or(UNFILLED)?;
        let parent = self.document.shape(&self.object.fields[holder]);
        let is_number = self.document.shape(&self.create.request.fields[&only.field]).kind == Kind::Number;
        let handles = if is_number || key::is_id(only.name) {
            &["id"][..]
        } else {
            &["login", "username", "slug", "name"]
        };
        let handle = handles.iter().find_map(|it| field_called(&parent, it)).ok_or(UNFILLED)?;
        identity.set(&attribute, "api", only.field.as_str());
        identity.set(&attribute, "read", format!("{holder}.{handle}"));
        Ok(attribute)
    }

    fn unclear(
        &self,
        parameter: &str,
        candidates: &[Candidate],
        identity: &mut Identity,
    ) -> Result<String, &'static str> {
        let attribute = parameter.to_snake_case();
        if self.sent(&attribute).is_some_and(|(_, field)| field.required) {
            identity.evidence =
                Some(format!("`{{{parameter}}}` in the path is the create's field of that name."));
            return Ok(attribute);
        }
        let candidates: Vec<_> = candidates.iter().filter(|it| !it.path.contains('.')).collect();
        let first =
            candidates.first().ok_or("no field of the object could be the last parameter of its path")?;
        identity.question = Some(Question {
            text: format!("Which field is `{{{parameter}}}` in `{}`?", self.addressing.call.operation.path),
            answers: candidates.iter().map(|it| line("key", &json!(it.name))).collect(),
        });
        Ok(first.name.clone())
    }

    /// A key that the object holds. The create's answer has to give it, or else the configuration.
    fn held(
        &self,
        parameter: &str,
        found: &Candidate,
        is_own: bool,
        identity: &mut Identity,
    ) -> Result<String, &'static str> {
        let named_alike =
            self.sent(&parameter.to_snake_case()).filter(|(name, _)| !self.object.fields.contains_key(*name));
        let in_place = self.document.field_at(&self.create.request, &found.path);
        if let (None, Some((name, field))) = (&in_place, named_alike) {
            // Sent as `username`, and read as `login`.
            let attribute = name.to_snake_case();
            identity.set(&attribute, "api", name.as_str());
            identity.set(&attribute, "read", found.path.as_str());
            if !field.required {
                identity.set(&attribute, "required", true);
            }
            return Ok(attribute);
        }
        let is_nested = found.path.contains('.');
        let is_taken = is_nested && field_called(self.object, &found.name).is_some()
            || RESERVED_NAMES.contains(&found.name.as_str());
        let attribute = if is_taken { format!("own_{}", found.name) } else { found.name.clone() };
        if is_nested || is_taken {
            identity.set(&attribute, "api", found.path.as_str());
        }
        let is_settable =
            |field: Field| field.places[0].starts_with("/body") && !self.document.shape(&field).read_only;
        let sent = in_place.filter(|field| !self.document.shape(field).read_only);
        let is_handed_out = key::is_id(&found.name);
        match sent {
            Some(field) if field.required && !is_nested => return Ok(attribute),
            Some(_) if !is_handed_out => {
                identity.set(&attribute, "required", true);
                return Ok(attribute);
            }
            // An id that a user chose might be another object's.
            Some(_) if mirrors(&self.create.request, self.object) => {
                identity.set(&attribute, "computed", true)
            }
            None if self.update.is_some_and(|it| {
                self.document.field_at(&it.request, &found.path).is_some_and(is_settable)
            }) && is_handed_out =>
            {
                identity.set(&attribute, "computed", true)
            }
            _ => {}
        }
        if !self.answers_with_object(found) {
            if !is_own {
                return Err("the create's answer lacks a parameter of the object's path");
            }
            self.locate(found, identity)?;
        }
        Ok(attribute)
    }

    fn sent(&self, name: &str) -> Option<(&String, &Field)> {
        let found = self.create.request.fields.get_key_value(field_called(&self.create.request, name)?)?;
        Some(found).filter(|(_, field)| !self.document.shape(field).read_only)
    }

    /// Whether the answer is the object, or a part of it that has the key.
    fn answers_with_object(&self, key: &Candidate) -> bool {
        self.create.reply.as_ref().is_some_and(|reply| {
            let is_whole = self.object.fields.keys().all(|field| reply.fields.contains_key(field));
            let is_part = reply.fields.contains_key(&key.path)
                && reply.fields.keys().all(|field| self.object.fields.contains_key(field));
            is_whole || is_part
        })
    }

    /// Finds the key in an answer that is not the object.
    fn locate(&self, key: &Candidate, identity: &mut Identity) -> Result<(), &'static str> {
        let reply = self.create.reply.clone().unwrap_or_default();
        let is_reference = |word: &str| REFERENCES.contains(&word) || ends_with_words(self.name, word);
        let referred = reply.fields.iter().filter(|(name, _)| is_reference(&name.to_snake_case())).find_map(
            |(name, field)| {
                self.document
                    .field_at(&self.document.shape(field), &key.path)
                    .map(|_| format!("{name}.{}", key.path))
            },
        );
        let is_named = |field: &&String| {
            field.to_snake_case().strip_suffix(&format!("_{}", key.name)).is_some_and(is_reference)
        };
        // An id beside something that was sent is the object's. Any other may be a job's.
        let is_echo = reply
            .fields
            .keys()
            .any(|field| *field != key.path && self.create.request.fields.contains_key(field));
        let own = self.document.field_at(&reply, &key.path).map(|_| key.path.clone());
        let operation = self.create.call.operation.name;
        // So is one that comes with 201 and with no word of progress.
        let has_progress =
            ["status", "state", "progress"].iter().any(|it| field_called(&reply, it).is_some());
        let is_made =
            self.document.statuses(&self.document.routes[operation]).contains(&201) && !has_progress;
        let has_location = self.document.answers_with_header(&self.document.routes[operation], "location");
        let sure = referred
            .or(reply.fields.keys().find(is_named).cloned())
            .or(own.clone().filter(|_| is_echo || is_made));
        identity.id = sure.or(has_location.then(|| "Location".to_owned()));
        if identity.id.is_some() {
            return Ok(());
        }
        let possible = own.or((reply.kind == Kind::Any).then(|| "Location".to_owned()));
        let possible = possible.ok_or("the create's answer doesn't hold the new object's key")?;
        identity.question = Some(Question {
            text: format!(
                "Is the new object's `{}` the `{possible}` of the answer to `{operation}`?",
                key.name
            ),
            answers: vec![line("create", &call(operation, [("id", json!(possible))]))],
        });
        identity.id = Some(possible);
        Ok(())
    }
}
