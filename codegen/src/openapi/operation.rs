//! What one operation takes and returns.

use openapiv3::QueryStyle;
use serde_json::{Value as Json, json};
use tfsmith_model::{Method, child_pointer};

use super::{Document, Field, Route};
use crate::lower::prose;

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

impl Document {
    pub fn signature(&self, route: &Route) -> Signature {
        let pointer = format!("{}/{}", route.item, route.method.as_str().to_lowercase());
        let json = self.at(&pointer);
        if json.get("servers").or(self.at(&route.item).get("servers")).is_some() {
            self.report
                .notice(format!("{} names servers of its own, but is called at `base_url`", route.path));
        }
        let mut parameters: Vec<Parameter> = Vec::new();
        for owner in [&route.item, &pointer] {
            for index in 0..self.at(owner)["parameters"].as_array().map_or(0, Vec::len) {
                let Some(parameter) = self.parameter(format!("{owner}/parameters/{index}")) else { continue };
                parameters.retain(|it| (&it.name, it.location) != (&parameter.name, parameter.location));
                parameters.push(parameter);
            }
        }
        // The path is the authority on its own parameters, and gives them their order.
        let mut in_path = Vec::new();
        for name in route.path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            match parameters.iter().find(|it| it.location == Location::Path && it.name == name) {
                Some(parameter) => in_path.push(parameter.clone()),
                None => self.error(
                    &pointer,
                    format!("the path parameter `{name}` is not declared"),
                    "add it to `parameters`",
                ),
            }
        }
        parameters.retain(|parameter| parameter.location != Location::Path);
        parameters.sort_by(|left, right| left.name.cmp(&right.name));

        let request = json.get("requestBody").and_then(|_| self.follow(format!("{pointer}/requestBody")));
        let body = request.as_ref().and_then(|(pointer, json)| json_content(pointer, json, "/body"));
        let successes =
            json["responses"].as_object().into_iter().flatten().filter(|(status, _)| status.starts_with('2'));
        let mut replies: Vec<_> = successes
            .filter_map(|(status, _)| self.follow(child_pointer(&format!("{pointer}/responses"), status)))
            .collect();
        if replies.is_empty() && json["responses"].get("default").is_some() {
            replies.extend(self.follow(format!("{pointer}/responses/default")));
        }
        let media =
            |json: &'static Json| json["content"].as_object().into_iter().flat_map(|content| content.keys());
        Signature {
            method: route.method,
            path: route.path,
            summary: json["summary"].as_str().or(json["description"].as_str()).map(prose),
            parameters: in_path.into_iter().chain(parameters).collect(),
            other_body: request
                .filter(|_| body.is_none())
                .and_then(|(_, json)| media(json).next())
                .map(String::as_str),
            body,
            reply: replies.iter().find_map(|(pointer, json)| json_content(pointer, json, "")),
            is_event_stream: replies
                .iter()
                .any(|(_, json)| media(json).any(|it| it.starts_with("text/event-stream"))),
        }
    }

    fn parameter(&self, pointer: String) -> Option<Parameter> {
        let (pointer, json) = self.follow(pointer)?;
        // Its schema is read on demand, like any other.
        let mut shallow = json!({ "schema": {} });
        for key in ["name", "in", "description", "required", "style", "explode"]
            .into_iter()
            .filter(|it| !json[it].is_null())
        {
            shallow[key] = json[key].clone();
        }
        let (data, location, is_form) = match self.parse(&pointer, &shallow, "parameter")? {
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
        let mut field = Field::from_schema(child_pointer(part, &data.name), format!("{pointer}/schema"));
        field.required = data.required || location == Location::Path;
        field.description = data.description.as_deref().map(prose);
        Some(Parameter {
            name: data.name,
            location,
            field,
            is_joined: is_form && data.explode == Some(false),
        })
    }
}

fn json_content(pointer: &str, json: &Json, place: &str) -> Option<Field> {
    let content = json["content"].as_object()?;
    let rank = |media: &str| match media.split(';').next().unwrap_or(media).trim() {
        "application/json" => Some(0),
        // That is a list of edits, not the object, so any other body is better.
        "application/json-patch+json" => Some(3),
        other if other.ends_with("+json") => Some(1),
        "*/*" => Some(2),
        _ => None,
    };
    let (_, media) = content.keys().filter_map(|media| Some((rank(media)?, media))).min()?;
    let schema = child_pointer(&format!("{pointer}/content"), media) + "/schema";
    let mut field = Field::from_schema(place.to_owned(), schema);
    field.required = json["required"] == true;
    Some(field)
}
