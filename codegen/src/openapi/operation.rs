//! What one operation takes and returns.

use std::rc::Rc;

use openapiv3::QueryStyle;
use serde_json::{Value as Json, json};
use tfsmith_model::{Method, child_pointer};

use super::content::{Content, best_json};
use super::{Document, Field, Kind, Route, Shape, Version, swagger};
use crate::names::prose;

#[derive(Clone)]
pub struct Signature {
    pub method: Method,
    pub path: &'static str,
    pub summary: Option<&'static str>,
    pub parameters: Vec<Parameter>,
    /// The JSON request body.
    pub body: Option<Field>,
    /// The media type of a body that is not JSON.
    pub other_body: Option<&'static str>,
    /// The JSON body of the first successful answer that has one.
    pub reply: Option<Field>,
    pub is_event_stream: bool,
    /// Whether it reads plain text or Markdown, and no JSON.
    pub answers_with_text: bool,
    /// What a key must be allowed, from an extension such as `x-scope` or `x-acme-scope`.
    pub scope: Option<&'static str>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub location: Location,
    /// Its place is the pointer into a request.
    pub field: Field,
    /// A list goes as one comma-separated value.
    pub is_joined: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Location {
    Path,
    Query,
    Header,
}

impl Signature {
    /// A whole request as one value, laid out as the pointers of attributes expect.
    pub fn request(&self) -> Rc<Shape> {
        let mut parts = [Kind::Object; 3].map(Shape::of);
        for parameter in &self.parameters {
            parts[parameter.location as usize].fields.insert(parameter.name.clone(), parameter.field.clone());
        }
        let mut request = Shape::of(Kind::Object);
        for (name, part) in ["path", "query", "header"].into_iter().zip(parts) {
            request.fields.insert(name.to_owned(), Field::from_shape(String::new(), Rc::new(part)));
        }
        request.fields.extend(self.body.clone().map(|body| ("body".to_owned(), body)));
        Rc::new(request)
    }
}

impl Document {
    pub fn signature(&self, route: &Route) -> Signature {
        let json = self.at(&route.operation);
        let request = match self.version {
            Some(Version::Swagger2) => self.swagger_request(route),
            _ => self
                .follow(format!("{}/requestBody", route.operation))
                .map_or_else(Content::default, |(pointer, json)| content(&pointer, json, "/body")),
        };
        let reply = |(pointer, json): (String, &'static Json)| match self.version {
            Some(Version::Swagger2) => self.swagger_reply(route, &pointer, json),
            _ => content(&pointer, json, ""),
        };
        let replies: Vec<_> = self.successes(route).into_iter().map(reply).collect();
        let is_text =
            |media: &&str| ["text/plain", "text/markdown"].iter().any(|text| media.starts_with(text));
        let is_text_alone = |reply: &Content| reply.json.is_none() && reply.media_types.iter().any(is_text);
        let mut entries = json.as_object().into_iter().flatten();
        let scope = entries.find(|(key, _)| key.starts_with("x-") && key.ends_with("-scope"));
        Signature {
            answers_with_text: route.method == Method::Get && replies.first().is_some_and(is_text_alone),
            scope: scope.and_then(|(_, scope)| scope.as_str()),
            method: route.method,
            path: route.path,
            summary: json["summary"].as_str().or(json["description"].as_str()).map(prose),
            parameters: self.parameters(route),
            other_body: request.media_types.first().copied().filter(|_| request.json.is_none()),
            body: request.json,
            reply: replies.iter().find_map(|reply| reply.json.clone()),
            is_event_stream: replies
                .iter()
                .flat_map(|it| &it.media_types)
                .any(|it| it.starts_with("text/event-stream")),
        }
    }

    /// The statuses that the operation is said to answer with.
    pub fn statuses(&self, route: &Route) -> Vec<u16> {
        let answers = self.at(&route.operation)["responses"].as_object().into_iter().flatten();
        answers.filter_map(|(status, _)| status.parse().ok()).collect()
    }

    /// Whether a successful answer is said to have this header.
    pub fn answers_with_header(&self, route: &Route, header: &str) -> bool {
        let successes = self.successes(route);
        let mut names = successes.iter().filter_map(|(_, json)| json["headers"].as_object()).flatten();
        names.any(|(name, _)| name.eq_ignore_ascii_case(header))
    }

    fn successes(&self, route: &Route) -> Vec<(String, &'static Json)> {
        let Some((pointer, json)) = self.follow(format!("{}/responses", route.operation)) else {
            return Vec::new();
        };
        let statuses = || json.as_object().into_iter().flat_map(|answers| answers.keys());
        let has_success = statuses().any(|status| status.starts_with('2'));
        let wanted = statuses().filter(|it| if has_success { it.starts_with('2') } else { *it == "default" });
        wanted.filter_map(|status| self.follow(child_pointer(&pointer, status))).collect()
    }

    /// The path item's parameters and then the operation's, as they are written.
    pub(super) fn declared_parameters(&self, route: &Route) -> Vec<(String, &'static Json)> {
        let of = |owner: &String| {
            let count = self.at(owner)["parameters"].as_array().map_or(0, Vec::len);
            (0..count).map(|index| format!("{owner}/parameters/{index}")).collect::<Vec<_>>()
        };
        [&route.item, &route.operation].into_iter().flat_map(of).filter_map(|it| self.follow(it)).collect()
    }

    fn parameters(&self, route: &Route) -> Vec<Parameter> {
        let mut parameters: Vec<Parameter> = Vec::new();
        for (pointer, json) in self.declared_parameters(route) {
            let Some(parameter) = self.parameter(&pointer, json) else { continue };
            parameters.retain(|it| (&it.name, it.location) != (&parameter.name, parameter.location));
            parameters.push(parameter);
        }
        // The path is the authority on its own parameters, and gives them their order.
        let mut in_path = Vec::new();
        for name in route.parameters() {
            match parameters.iter().find(|it| it.location == Location::Path && it.name == name) {
                Some(parameter) => in_path.push(parameter.clone()),
                None => self.error(
                    &route.operation,
                    format!("the path parameter `{name}` is not declared"),
                    "add it to `parameters`",
                ),
            }
        }
        parameters.retain(|parameter| parameter.location != Location::Path);
        parameters.sort_by(|left, right| left.name.cmp(&right.name));
        in_path.into_iter().chain(parameters).collect()
    }

    fn parameter(&self, pointer: &str, json: &Json) -> Option<Parameter> {
        let is_swagger = self.version == Some(Version::Swagger2);
        if is_swagger && swagger::is_payload(json) {
            return None;
        }
        // Its schema is read on demand, like any other.
        let mut shallow = json!({ "schema": {} });
        for key in ["name", "in", "description", "required", "style", "explode"]
            .into_iter()
            .filter(|it| !json[it].is_null())
        {
            shallow[key] = json[key].clone();
        }
        let (data, location, is_form) = match self.parse(pointer, &shallow, "parameter")? {
            openapiv3::Parameter::Path { parameter_data, .. } => (parameter_data, Location::Path, false),
            openapiv3::Parameter::Header { parameter_data, .. } => (parameter_data, Location::Header, false),
            openapiv3::Parameter::Query { parameter_data, style, .. } => {
                (parameter_data, Location::Query, style == QueryStyle::Form)
            }
            openapiv3::Parameter::Cookie { parameter_data, .. } => {
                self.report
                    .notice(format!("the cookie `{}` at {pointer} is never sent", parameter_data.name));
                return None;
            }
        };
        // OpenAPI says to ignore these, since other parts of the document describe them.
        let is_reserved =
            ["accept", "authorization", "content-type"].contains(&data.name.to_lowercase().as_str());
        if location == Location::Header && is_reserved {
            return None;
        }
        let part = ["/path", "/query", "/header"][location as usize];
        // In Swagger 2.0 a parameter is its own schema.
        let (schema, is_joined) = if is_swagger {
            (pointer.to_owned(), location == Location::Query && self.swagger_is_joined(pointer, json))
        } else {
            (format!("{pointer}/schema"), is_form && data.explode == Some(false))
        };
        let mut field = Field::from_schema(child_pointer(part, &data.name), schema);
        field.required = data.required || location == Location::Path;
        let mut descriptions = self.descriptions.borrow_mut();
        field.description = data
            .description
            .as_deref()
            .map(|it| *descriptions.entry(pointer.to_owned()).or_insert_with(|| prose(it)));
        Some(Parameter { name: data.name, location, field, is_joined })
    }
}

fn content(pointer: &str, json: &'static Json, place: &str) -> Content {
    let media_types: Vec<_> =
        json["content"].as_object().into_iter().flatten().map(|(it, _)| it.as_str()).collect();
    let field = |media| {
        let schema = child_pointer(&format!("{pointer}/content"), media) + "/schema";
        let mut field = Field::from_schema(place.to_owned(), schema);
        field.required = json["required"] == true;
        field
    };
    Content { json: best_json(&media_types).map(field), media_types }
}
