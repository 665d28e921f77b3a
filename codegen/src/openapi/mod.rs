//! The OpenAPI document, read on demand.
//!
//! Everything is addressed by its JSON pointer and parsed one level at a time. So a mistake has an exact
//! place, a cycle or an explosion of references costs nothing until it is followed, and operations that
//! no override names are never looked at.

mod downgrade;
mod operation;
mod shape;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use heck::ToLowerCamelCase;
use openapiv3::{APIKeyLocation, SecurityScheme, Server};
use serde::Deserialize;
use serde_json::Value as Json;
use tfsmith_model::{Auth, Method, child_pointer, leak_str};

pub use self::operation::{Location, Parameter, Signature};
pub use self::shape::{Field, Kind, Shape};
use crate::inputs::Parsed;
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
    file: Parsed,
    report: &'static Report,
    /// By operationId, or by method and path where there is none.
    pub routes: BTreeMap<String, Route>,
    schemas: RefCell<HashMap<String, Option<Rc<downgrade::Schema>>>>,
    shapes: RefCell<HashMap<Vec<String>, Rc<Shape>>>,
}

#[derive(Clone)]
pub struct Route {
    pub method: Method,
    pub path: &'static str,
    /// The pointer to the path item.
    pub item: String,
}

impl Route {
    /// The path with `{}` for each parameter and no final slash, which is the same however it is spelled.
    pub fn pattern(&self) -> String {
        let parts = self.path.trim_end_matches('/').split('{');
        parts.map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect::<Vec<_>>().join("{}")
    }
}

impl Document {
    /// Like [`new`](Self::new), but fails on what is no OpenAPI 3 document at all.
    pub fn open(file: Parsed, report: &'static Report) -> Result<Self, crate::Problems> {
        let document = Self::new(file, report);
        let (problems, _) = report.take();
        if problems.is_empty() { Ok(document) } else { Err(crate::Problems(problems)) }
    }

    /// The operation's first tag.
    pub fn tag(&self, route: &Route) -> Option<&'static str> {
        self.at(&route.item)[route.method.as_str().to_lowercase()]["tags"][0].as_str()
    }

    pub fn new(file: Parsed, report: &'static Report) -> Self {
        let (routes, schemas, shapes) = Default::default();
        let mut document = Self { file, report, routes, schemas, shapes };
        if !document.is_openapi() && !file.is_missing() {
            document.error(
                "/openapi",
                "this is not an OpenAPI 3 document",
                "it needs `openapi: 3.0.x` or `3.1.x`",
            );
        }
        for path in file.json["paths"].as_object().into_iter().flat_map(|paths| paths.keys()) {
            let Some((item, json)) = document.follow(child_pointer("/paths", path)) else { continue };
            for (key, method) in METHODS.into_iter().filter(|(key, _)| json.get(key).is_some()) {
                let unnamed = || format!("{key} {}", path.replace('{', " by ")).to_lower_camel_case();
                let name = json[key]["operationId"].as_str().map_or_else(unnamed, str::to_owned);
                let route = Route { method, path, item: item.clone() };
                // Names are only handles, so a second use of one is told apart by its route.
                let name = if document.routes.contains_key(&name) {
                    format!("{} {path}", method.as_str())
                } else {
                    name
                };
                document.routes.insert(name, route);
            }
        }
        document
    }

    pub fn is_openapi(&self) -> bool {
        // An unquoted `3.1` is a number.
        self.file.json["openapi"].to_string().trim_start_matches('"').starts_with("3.")
    }

    pub fn error(&self, pointer: &str, message: impl Into<String>, help: impl Into<String>) {
        self.report.add(self.file.source.problem(pointer, message).with_help(help));
    }

    fn at(&self, pointer: &str) -> &'static Json {
        self.file.json.pointer(pointer).unwrap_or(&Json::Null)
    }

    /// Where the `$ref` at `pointer` leads.
    fn target(&self, pointer: &str, reference: &str) -> Option<String> {
        let place = format!("{pointer}/$ref");
        let Some(fragment) = reference.strip_prefix('#') else {
            self.error(
                &place,
                format!("`{reference}` is in another file"),
                "bundle the document into one file",
            );
            return None;
        };
        let target = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy().into_owned();
        if self.file.json.pointer(&target).is_none() {
            let (parent, name) = target.rsplit_once('/').unwrap_or_default();
            let siblings: Vec<_> = self.at(parent).as_object().into_iter().flat_map(|it| it.keys()).collect();
            self.error(
                &place,
                format!("`{reference}` leads nowhere"),
                crate::report::suggestion(name, &siblings),
            );
            return None;
        }
        Some(target)
    }

    /// The object at `pointer`, behind any references, and its own pointer.
    fn follow(&self, mut pointer: String) -> Option<(String, &'static Json)> {
        for _ in 0..MAX_INDIRECTION {
            let json = self.at(&pointer);
            match json["$ref"].as_str() {
                Some(reference) => pointer = self.target(&pointer, reference)?,
                None => return Some((pointer, json)),
            }
        }
        self.error(&pointer, "these references go round in a circle", "make one of them the object itself");
        None
    }

    fn parse<T: for<'de> Deserialize<'de>>(&self, pointer: &str, json: &Json, noun: &str) -> Option<T> {
        let help = "correct it in the document, or with an overlay action";
        T::deserialize(json)
            .map_err(|error| self.error(pointer, format!("this is not a valid {noun}: {error}"), help))
            .ok()
    }

    /// The first server's URL, if it is absolute.
    pub fn base_url(&self) -> Option<&'static str> {
        let server: Server = self.parse("/servers/0", self.file.json.pointer("/servers/0")?, "server")?;
        let variables = server.variables.iter().flatten();
        let url = variables
            .fold(server.url.clone(), |url, (name, it)| url.replace(&format!("{{{name}}}"), &it.default));
        url.contains("://").then(|| leak_str(url))
    }

    /// The first security scheme that can carry a key in a header, preferring those required everywhere.
    pub fn auth(&self) -> Option<Auth> {
        const SCHEMES: &str = "/components/securitySchemes";
        let keys = |json: &'static Json| json.as_object().into_iter().flat_map(|map| map.keys());
        let required = self.file.json["security"].as_array().into_iter().flatten().flat_map(keys);
        let mut names = required.chain(keys(self.at(SCHEMES))).peekable();
        if names.peek().is_none() {
            return Some(Auth::None);
        }
        names.find_map(|name| {
            match SecurityScheme::deserialize(self.follow(child_pointer(SCHEMES, name))?.1).ok()? {
                SecurityScheme::APIKey { location: APIKeyLocation::Header, name, .. } => {
                    Some(Auth::Header(leak_str(name)))
                }
                SecurityScheme::HTTP { scheme, .. } => {
                    scheme.eq_ignore_ascii_case("bearer").then_some(Auth::Bearer)
                }
                SecurityScheme::OAuth2 { .. } | SecurityScheme::OpenIDConnect { .. } => Some(Auth::Bearer),
                SecurityScheme::APIKey { .. } => None,
            }
        })
    }
}
