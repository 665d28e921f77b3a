//! The OpenAPI document, read on demand.
//!
//! Everything is addressed by its JSON pointer and parsed one level at a time. So a mistake has an exact
//! place, a cycle or an explosion of references costs nothing until it is followed, and operations that
//! no override names are never looked at.

mod content;
mod cycle;
mod downgrade;
mod operation;
mod paging;
mod reference;
mod security;
mod server;
mod shape;
mod swagger;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use heck::ToLowerCamelCase;
use serde_json::Value as Json;
use tfsmith_model::{Method, child_pointer};

pub use self::operation::{Location, Parameter, Signature};
pub use self::paging::{Listing, PagingNames, Unclear};
pub use self::shape::{Field, Kind, Shape};
use crate::inputs::Spec;
use crate::report::Report;

/// The longest chain of `$ref`, `allOf` and `oneOf` behind one value.
pub const MAX_INDIRECTION: usize = 64;

const METHODS: [(&str, Method); 5] = [
    ("get", Method::Get),
    ("post", Method::Post),
    ("put", Method::Put),
    ("patch", Method::Patch),
    ("delete", Method::Delete),
];

pub struct Document {
    spec: Spec,
    /// `None` for what is no API description at all.
    version: Option<Version>,
    report: &'static Report,
    /// By operationId, or by method and path where there is none.
    pub routes: BTreeMap<String, Route>,
    schemas: RefCell<HashMap<String, Option<Rc<downgrade::Schema>>>>,
    shapes: RefCell<HashMap<Vec<String>, Rc<Shape>>>,
    /// What each schema says by itself, kept so that a text or an enum that many fields share is stored once.
    own_shapes: RefCell<HashMap<String, Rc<Shape>>>,
    /// Those of parameters, for the same reason.
    descriptions: RefCell<HashMap<String, &'static str>>,
    reach: cycle::Reach,
}

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Swagger2,
    OpenApi3,
}

#[derive(Clone)]
pub struct Route {
    pub method: Method,
    /// Without a fragment, with which some documents give one path two operations of a method.
    pub path: &'static str,
    pub fragment: Option<&'static str>,
    /// The pointers to the path item and to the operation.
    item: String,
    operation: String,
}

impl Route {
    /// The names of the path's parameters, in order.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
    }

    /// The path with `{}` for each parameter and no final slash, which is the same however it is spelled.
    pub fn pattern(&self) -> String {
        let parts = self.path.trim_end_matches('/').split('{');
        parts.map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect::<Vec<_>>().join("{}")
    }
}

impl Document {
    /// Like [`new`](Self::new), but fails on what is no OpenAPI document at all.
    pub fn open(spec: Spec, report: &'static Report) -> Result<Self, crate::Problems> {
        let document = Self::new(spec, report);
        let (problems, _) = report.take();
        if problems.is_empty() { Ok(document) } else { Err(crate::Problems(problems)) }
    }

    pub fn new(spec: Spec, report: &'static Report) -> Self {
        let (routes, schemas, shapes, own_shapes, descriptions, reach) = Default::default();
        let mut document = Self {
            spec,
            version: Version::of(spec.json),
            report,
            routes,
            schemas,
            shapes,
            own_shapes,
            descriptions,
            reach,
        };
        if !document.is_openapi() && !spec.is_missing() {
            let help = "it needs `openapi: 3.0.x`, `openapi: 3.1.x` or `swagger: '2.0'`";
            document.error("/openapi", "this is not an OpenAPI document", help);
        }
        let Some((paths, json)) = document.follow("/paths".to_owned()) else { return document };
        for key in json.as_object().into_iter().flat_map(|paths| paths.keys()) {
            if !key.starts_with("x-") {
                document.add_routes(key, child_pointer(&paths, key));
            }
        }
        document
    }

    fn add_routes(&mut self, key: &'static str, item: String) {
        let Some((item, json)) = self.follow(item) else { return };
        let (path, fragment) = key.split_once('#').map_or((key, None), |(path, rest)| (path, Some(rest)));
        for (verb, method) in METHODS.into_iter().filter(|(verb, _)| json.get(verb).is_some()) {
            let Some((operation, json)) = self.follow(format!("{item}/{verb}")) else { continue };
            let unnamed = || format!("{verb} {}", key.replace('{', " by ")).to_lower_camel_case();
            let name = json["operationId"].as_str().map_or_else(unnamed, str::to_owned);
            // Names are only handles, so a second use of one is told apart by its route.
            let name =
                if self.routes.contains_key(&name) { format!("{} {key}", method.as_str()) } else { name };
            self.routes.insert(name, Route { method, path, fragment, item: item.clone(), operation });
        }
    }

    pub fn is_openapi(&self) -> bool {
        self.version.is_some()
    }

    /// The operation's first tag.
    pub fn tag(&self, route: &Route) -> Option<&'static str> {
        self.at(&route.operation)["tags"][0].as_str()
    }

    pub fn has_tag(&self, route: &Route, tag: &str) -> bool {
        let mut tags =
            self.at(&route.operation)["tags"].as_array().into_iter().flatten().filter_map(Json::as_str);
        tags.any(|it| it.eq_ignore_ascii_case(tag))
    }

    /// The operation's summary, or else the first sentence of its description.
    pub fn title(&self, route: &Route) -> &'static str {
        let json = self.at(&route.operation);
        let text = json["summary"].as_str().filter(|it| !it.is_empty()).or(json["description"].as_str());
        text.and_then(|it| it.trim_start().split(['.', '\n']).next()).unwrap_or_default()
    }

    pub fn is_deprecated(&self, route: &Route) -> bool {
        self.at(&route.operation)["deprecated"] == true
    }
}

impl Version {
    fn of(root: &Json) -> Option<Self> {
        // An unquoted `3.1` is a number.
        let has = |key: &str, major: &str| root[key].to_string().trim_start_matches('"').starts_with(major);
        has("openapi", "3.").then_some(Self::OpenApi3).or(has("swagger", "2.").then_some(Self::Swagger2))
    }
}
