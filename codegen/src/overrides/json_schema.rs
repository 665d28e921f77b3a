//! The JSON Schema of each kind of override file, with which an editor completes and checks keys.

use serde_json::{Map, Value as Json, json};

use super::attribute::Attribute;
use super::data_source::DataSource;
use super::doc::Doc;
use super::files::Kind;
use super::form::{Form, Group, Key};
use super::graphql::GraphQl;
use super::keys::Keys;
use super::need::Need;
use super::provider::Provider;
use super::resource::{Action, Resource};
use super::value::{Table, Value};
use crate::names::prose;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum FileKind {
    Resource,
    DataSource,
    Action,
    Family,
    Provider,
    Graphql,
}

impl From<Kind> for FileKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Resource => Self::Resource,
            Kind::DataSource | Kind::Ephemeral => Self::DataSource,
            Kind::Action => Self::Action,
        }
    }
}

impl FileKind {
    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resource => "resource",
            Self::DataSource => "data-source",
            Self::Action => "action",
            Self::Family => "family",
            Self::Provider => "provider",
            Self::Graphql => "graphql",
        }
    }

    /// The schema, in draft 7, which is the latest that all editors read.
    pub fn json_schema(self) -> String {
        let mut builder = Builder { definitions: Map::new(), is_partial: self == Self::Family };
        let mut schema = match self {
            Self::Resource => builder.type_of(Kind::Resource),
            Self::DataSource => builder.type_of(Kind::DataSource),
            Self::Action => builder.type_of(Kind::Action),
            Self::Family => builder.family(),
            Self::Provider => builder.object(Provider::group(), Scope::default()),
            Self::Graphql => builder.form(&Table::<GraphQl>::form(), Scope::default()),
        };
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!(format!("tfsmith overrides: {}", self.name()));
        schema["definitions"] = builder.definitions.into();
        format!("{schema:#}\n")
    }
}

/// What is known of a place from the keys that lead to it.
#[derive(Clone, Copy, Default)]
struct Scope {
    is_resource: bool,
    is_in_attribute: bool,
    is_nested: bool,
}

impl Scope {
    /// Other needs depend on the document, and are left to `generate`.
    fn admits(self, key: &Key) -> bool {
        key.needs.iter().all(|need| match need {
            Need::Resource => self.is_resource,
            Need::TopLevel => !self.is_nested,
            _ => true,
        })
    }
}

struct Builder {
    definitions: Map<String, Json>,
    /// In a family, a required key may be in the other layer, and `~` removes a key.
    is_partial: bool,
}

impl Builder {
    fn type_of(&mut self, kind: Kind) -> Json {
        let group = match kind {
            Kind::Resource => Resource::group(),
            Kind::DataSource | Kind::Ephemeral => DataSource::group(),
            Kind::Action => Action::group(),
        };
        self.object(group, Scope { is_resource: kind == Kind::Resource, ..Scope::default() })
    }

    /// The keys of all kinds of type, beside the tables of members.
    fn family(&mut self) -> Json {
        let mut properties = Map::new();
        for (kind, table) in Kind::ALL.into_iter().zip(Kind::FAMILY_KEYS) {
            let member = self.type_of(kind);
            for (name, key) in member["properties"].as_object().into_iter().flatten() {
                match properties.get_mut(name) {
                    Some(earlier) if earlier != key => {
                        *earlier = json!({ "description": earlier["description"], "anyOf": [earlier, key] });
                    }
                    _ => drop(properties.insert(name.clone(), key.clone())),
                }
            }
            let description = "The members, by name. Their keys lie over the family's.";
            let members =
                json!({ "description": description, "type": "object", "additionalProperties": member });
            properties.insert((*table).to_owned(), members);
        }
        json!({ "type": "object", "properties": properties, "additionalProperties": false })
    }

    fn form(&mut self, form: &Form, scope: Scope) -> Json {
        match form {
            Form::Any => json!({}),
            Form::Bool => json!({ "type": "boolean" }),
            Form::Number => json!({ "type": "number" }),
            Form::Count => json!({ "type": "integer", "minimum": 0 }),
            Form::Text => json!({ "type": "string" }),
            Form::Words(words) => json!({ "enum": words }),
            Form::List(item) => {
                let item = self.form(item, scope);
                json!({ "anyOf": [{ "type": "array", "items": item }, item] })
            }
            Form::Table(entry) => {
                json!({ "type": "object", "additionalProperties": self.entry(entry, scope) })
            }
            Form::Keys(group) => self.group(group, scope),
            Form::KeysAndTable(group, entry) => {
                let mut object = self.object(group, scope);
                object["additionalProperties"] = self.entry(entry, scope);
                object
            }
            Form::Either(forms) => {
                json!({ "anyOf": forms.iter().map(|it| self.form(it, scope)).collect::<Json>() })
            }
            Form::Recursive(name, form) => self.define(name, |builder| builder.form(&form(), scope)),
        }
    }

    /// The value of a key.
    fn entry(&mut self, form: &Form, scope: Scope) -> Json {
        let schema = self.form(form, scope);
        if self.is_partial {
            json!({ "anyOf": [schema, { "type": "null" }] })
        } else if schema.get("$ref").is_some() {
            // Draft 7 ignores whatever stands beside a reference, as the description would.
            json!({ "allOf": [schema] })
        } else {
            schema
        }
    }

    fn group(&mut self, group: &'static Group, mut scope: Scope) -> Json {
        let mut name = group.name.to_owned();
        if std::ptr::eq(group, Attribute::group()) {
            scope = Scope { is_in_attribute: true, is_nested: scope.is_in_attribute, ..scope };
            name.insert_str(0, if scope.is_resource { "Resource" } else { "" });
            name.insert_str(0, if scope.is_nested { "Nested" } else { "" });
        }
        self.define(&name, |builder| {
            let object = builder.object(group, scope);
            match group.short {
                Some(_) => json!({ "anyOf": [{ "type": "string" }, object] }),
                None => object,
            }
        })
    }

    fn object(&mut self, group: &Group, scope: Scope) -> Json {
        let mut properties = Map::new();
        let mut required = Vec::new();
        for key in group.keys.iter().filter(|key| scope.admits(key)) {
            let mut schema = self.entry(&(key.form)(), scope);
            let doc = Doc::parse(key.doc);
            let effect = prose(&doc.text);
            let example = doc.example.map(|example| format!("\n\n```yaml\n{example}```")).unwrap_or_default();
            schema["description"] = json!(effect);
            schema["markdownDescription"] = json!(format!("{effect}{example}"));
            properties.insert(key.name.to_owned(), schema);
            if key.is_required && !self.is_partial {
                required.push(key.name);
            }
        }
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    }

    /// A reference to a definition, which is built the first time.
    fn define(&mut self, name: &str, build: impl FnOnce(&mut Self) -> Json) -> Json {
        if !self.definitions.contains_key(name) {
            // Stands in while it is built, since it may refer to itself.
            self.definitions.insert(name.to_owned(), Json::Null);
            let definition = build(self);
            self.definitions.insert(name.to_owned(), definition);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }
}
