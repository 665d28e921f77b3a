//! Where Swagger 2.0 says what OpenAPI 3 says under `requestBody`, `content` and `explode`.
//!
//! The document is read as it is, not converted, so that errors and overlays name the places that its reader sees.

use serde_json::Value as Json;

use super::content::{Content, best_json};
use super::{Document, Field, Route};

/// Whether a parameter is the request's body, or a part of it.
pub fn is_payload(parameter: &Json) -> bool {
    parameter["in"] == "body" || parameter["in"] == "formData"
}

impl Document {
    pub(super) fn swagger_request(&self, route: &Route) -> Content {
        let Some((pointer, json)) =
            self.declared_parameters(route).into_iter().rfind(|(_, it)| is_payload(it))
        else {
            return Content::default();
        };
        if json["in"] == "formData" {
            return Content { json: None, media_types: vec!["a form"] };
        }
        let mut content = self.swagger_content(route, "consumes", &pointer, "/body");
        // Tools that write these documents leave `required` out although the server refuses a request with no body.
        content.json.iter_mut().for_each(|body| body.required = json["required"] != false);
        content
    }

    pub(super) fn swagger_reply(&self, route: &Route, pointer: &str, answer: &Json) -> Content {
        match answer.get("schema") {
            Some(schema) if schema["type"] != "file" => self.swagger_content(route, "produces", pointer, ""),
            _ => Content::default(),
        }
    }

    /// Whether a list in the query goes as one comma-separated value, which here is the default.
    pub(super) fn swagger_is_joined(&self, pointer: &str, parameter: &Json) -> bool {
        let format = parameter["collectionFormat"].as_str().unwrap_or("csv");
        if !["csv", "multi"].contains(&format) {
            self.report
                .notice(format!("the list at {pointer} is sent as a repeated parameter, not as `{format}`"));
        }
        parameter["type"] == "array" && format == "csv"
    }

    /// `key` lists the media types, on the operation or else on the document. With none, JSON is meant.
    fn swagger_content(&self, route: &Route, key: &str, owner: &str, place: &str) -> Content {
        let listed = self.at(&route.operation).get(key).unwrap_or(&self.spec.json[key]);
        let media_types: Vec<_> = listed.as_array().into_iter().flatten().filter_map(Json::as_str).collect();
        let is_json = media_types.is_empty() || best_json(&media_types).is_some();
        let json = is_json.then(|| Field::from_schema(place.to_owned(), format!("{owner}/schema")));
        Content { json, media_types }
    }
}
