//! What users' configurations and state depend on, in a form that outlives the release.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tfsmith_model::history::{UPGRADED_FROM, child_path};
use tfsmith_model::{Attribute, Mode, OnChange, Provider, Schema, Source, Type};

use super::facts::{Facts, Presence};
use super::{limits, rules};
use crate::lower::Kind;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub version: String,
    /// By [`address`].
    pub types: BTreeMap<String, TypeFacts>,
}

#[derive(Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub struct TypeFacts {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schema_version: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The conditions under which a configuration is refused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refuses: Vec<String>,
    /// By dotted path.
    pub attributes: BTreeMap<String, Facts>,
}

/// Every type, and the provider block, which has no kind.
pub fn types(provider: &'static Provider) -> impl Iterator<Item = (Option<Kind>, &'static Schema)> {
    let resources = provider.resources.iter().map(|it| (Some(Kind::Resource), &it.schema));
    let data_sources = provider.data_sources.iter().map(|it| (Some(Kind::DataSource), &it.schema));
    let actions = provider.actions.iter().map(|it| (Some(Kind::Action), &it.schema));
    let ephemeral = provider.ephemeral_resources.iter().map(|it| (Some(Kind::Ephemeral), &it.schema));
    resources.chain(data_sources).chain(actions).chain(ephemeral).chain([(None, &provider.schema)])
}

/// A type's name as a Terraform expression spells it.
pub fn address(kind: Option<Kind>, name: &str) -> String {
    format!(
        "{}{name}",
        kind.map_or("provider.", |kind| ["", "data.", "action.", "ephemeral."][kind as usize])
    )
}

/// Leaves out what lowering keeps of an attribute whose field has gone from the document.
pub fn live(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    let has_value = |it: &Attribute| it.source != Source::Configuration || it.hook.is_some();
    attributes.iter().filter(move |it| it.is_settable() || has_value(it) || it.name == UPGRADED_FROM)
}

impl Surface {
    pub fn of(provider: &'static Provider) -> Self {
        let facts = |(kind, schema): (_, &Schema)| {
            let mut facts = TypeFacts {
                schema_version: (kind == Some(Kind::Resource)).then(|| schema.history.version()),
                aliases: schema.history.aliases.iter().map(|(name, _)| name.to_string()).collect(),
                ..TypeFacts::default()
            };
            facts.add("", schema.attributes);
            let today = |path: &str| Some((path.to_owned(), facts.attributes.get(path)?));
            let refuses = schema.rules.iter().filter_map(|rule| rules::notation(&rule.broken_when, &today));
            (address(kind, schema.name), TypeFacts { refuses: refuses.collect(), ..facts })
        };
        Self { version: provider.version.to_owned(), types: types(provider).map(facts).collect() }
    }

    /// JSON with a line for each attribute, so that a release's commit shows what it changed.
    pub fn print(&self) -> String {
        fn lines(json: &Json, depth: usize) -> String {
            let Some(map) = json.as_object().filter(|map| depth < 4 && !map.is_empty()) else {
                return json.to_string();
            };
            let indent = " ".repeat(depth);
            let entry = |(key, value): (&String, _)| {
                format!("{indent} {}: {}", Json::from(key.as_str()), lines(value, depth + 1))
            };
            format!("{{\n{}\n{indent}}}", map.iter().map(entry).collect::<Vec<_>>().join(",\n"))
        }
        lines(&serde_json::json!(self), 0) + "\n"
    }
}

impl TypeFacts {
    fn add(&mut self, parent: &str, attributes: &[Attribute]) {
        for attribute in live(attributes) {
            let path = child_path(parent, attribute.name);
            self.add(&path, attribute.kind.members());
            self.attributes.insert(path, Facts::of(attribute));
        }
    }

    /// The attributes directly inside the object at `parent`, by name.
    pub fn members<'a>(&'a self, parent: &str) -> impl Iterator<Item = (&'a str, &'a Facts)> + use<'a> {
        let prefix = child_path(parent, "");
        let inside = self.attributes.range(prefix.clone()..);
        let inside = inside.map_while(move |(path, facts)| Some((path.strip_prefix(&prefix)?, facts)));
        inside.filter(|(name, _)| !name.contains('.'))
    }
}

impl Facts {
    pub fn of(attribute: &Attribute) -> Self {
        Self {
            kind: type_name(&attribute.kind),
            mode: match attribute.mode {
                Mode::Required => Presence::Required,
                Mode::Computed => Presence::Computed,
                Mode::Optional | Mode::OptionalComputed | Mode::WriteOnly => Presence::Optional,
            },
            sensitive: attribute.sensitive,
            replaces: match attribute.on_change {
                OnChange::InPlace => None,
                OnChange::Replace => Some(rules::ALWAYS.to_owned()),
                OnChange::ReplaceWhen(prior) => Some(rules::plain(&prior)),
            },
            checks: attribute.checks.iter().map(limits::Limit::of).collect(),
        }
    }

    pub fn always_replaces(&self) -> bool {
        self.replaces.as_deref() == Some(rules::ALWAYS)
    }
}

fn type_name(kind: &Type) -> String {
    match kind {
        Type::String => "string".to_owned(),
        // Terraform sees a string too, but "1" is then sent as a number.
        Type::Json => "json".to_owned(),
        Type::Number => "number".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Object(_) => "object".to_owned(),
        Type::List(element) => format!("list({})", type_name(element)),
        Type::Set(element) => format!("set({})", type_name(element)),
        Type::Map(element) => format!("map({})", type_name(element)),
    }
}
