//! Sorts the override files into the types that they declare.

use std::collections::BTreeMap;

use super::data_source::DataSource;
use super::graphql::GraphQl;
use super::place::Place;
use super::provider::Provider;
use super::resource::{Action, Resource};
use super::shared::Shared;
use super::value::{At, Table, Value};
use crate::inputs::{Inputs, PROVIDER_FILE};
use crate::names::is_name;
use crate::report::Report;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Resource,
    DataSource,
    Action,
    Ephemeral,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Resource, Self::DataSource, Self::Action, Self::Ephemeral];
    /// The keys under which a family lists its members.
    pub const FAMILY_KEYS: &[&str] = &["resources", "data_sources", "actions", "ephemeral_resources"];

    /// The folder that holds this kind, in the overrides, the examples and the docs alike.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Resource => "resources",
            Self::DataSource => "data-sources",
            Self::Action => "actions",
            Self::Ephemeral => "ephemeral-resources",
        }
    }
}

/// One type, as its file or its family declares it.
pub enum Declaration {
    Resource(Box<At<Resource>>),
    DataSource(Box<At<DataSource>>),
    Action(Box<At<Action>>),
    Ephemeral(Box<At<DataSource>>),
    /// Its mistakes have been reported, and leave nothing to lower.
    Unusable(Place),
}

impl Declaration {
    fn read(kind: Kind, place: Place) -> Self {
        let place = place.without(Kind::FAMILY_KEYS);
        let declaration = match kind {
            Kind::Resource => Value::read(place).map(Box::new).map(Self::Resource),
            Kind::DataSource => Value::read(place).map(Box::new).map(Self::DataSource),
            Kind::Action => Value::read(place).map(Box::new).map(Self::Action),
            Kind::Ephemeral => Value::read(place).map(Box::new).map(Self::Ephemeral),
        };
        declaration.unwrap_or(Self::Unusable(place))
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Resource(resource) => resource.place,
            Self::DataSource(source) | Self::Ephemeral(source) => source.place,
            Self::Action(action) => action.place,
            Self::Unusable(place) => *place,
        }
    }

    pub fn shared(&self) -> Option<&Shared> {
        match self {
            Self::Resource(resource) => Some(&resource.shared),
            Self::DataSource(source) | Self::Ephemeral(source) => Some(&source.shared),
            Self::Action(action) => Some(&action.shared),
            Self::Unusable(_) => None,
        }
    }
}

pub struct Overrides {
    pub provider: At<Provider>,
    /// The operations of `graphql.yaml`, if there is such a file. One that is unusable is `None`.
    pub graphql: Option<Table<Option<At<GraphQl>>>>,
    /// By kind and name, without the provider's prefix.
    pub types: BTreeMap<(Kind, String), Declaration>,
}

impl Overrides {
    pub fn read(inputs: &Inputs, report: &'static Report) -> Option<Self> {
        let mut provider = None;
        let mut graphql = None;
        let mut types = Types::default();
        for (path, file) in &inputs.overrides {
            let place = Place::root(*file, report);
            let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
            let (folder, name) = stem.split_once('/').unwrap_or(("", stem));
            match (folder, Kind::ALL.into_iter().find(|kind| kind.folder() == folder)) {
                _ if path == PROVIDER_FILE => provider = At::read(place),
                ("", _) if name == "graphql" => {
                    let operations = place.entries().unwrap_or_default().into_iter();
                    graphql = Some(operations.map(|(name, operation)| (name, At::read(operation))).collect());
                }
                ("families", _) => types.add_family(place),
                (_, Some(kind)) => {
                    for key in Kind::FAMILY_KEYS.iter().filter_map(|key| place.get(key)) {
                        key.error("only a family has members", "move this file to families/");
                    }
                    types.add(kind, name, place);
                }
                // A document or an overlay may be kept beside the overrides.
                _ if place.has(&["openapi"]) || place.has(&["swagger"]) || place.has(&["overlay"]) => {}
                _ => place.error(
                    "this file is in no place that is read",
                    "move it to resources/, data-sources/, actions/, ephemeral-resources/ or families/",
                ),
            }
        }
        Some(Self { provider: provider?, graphql, types: types.0 })
    }
}

#[derive(Default)]
struct Types(BTreeMap<(Kind, String), Declaration>);

impl Types {
    fn add_family(&mut self, family: Place) {
        let mut has_members = false;
        for (kind, key) in Kind::ALL.into_iter().zip(Kind::FAMILY_KEYS) {
            for (name, member) in family.get(key).and_then(|members| members.entries()).unwrap_or_default() {
                self.add(kind, name, member.over(family));
                has_members = true;
            }
        }
        if !has_members {
            family.error(
                "this family has no members",
                "list them under `resources`, `data_sources`, `actions` or `ephemeral_resources`",
            );
        }
    }

    fn add(&mut self, kind: Kind, name: &str, place: Place) {
        if !is_name(name) {
            let help = "use lowercase letters, digits and underscores";
            place.error(format!("`{name}` can't name a type"), help);
        } else if let Some(other) = self.0.insert((kind, name.to_owned()), Declaration::read(kind, place)) {
            let help = format!("it is also in {}", other.place().problem("").file);
            place.error(format!("`{name}` is declared twice"), help);
        }
    }
}
