//! How the API takes credentials.

use openapiv3::{APIKeyLocation, SecurityScheme};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use tfsmith_model::{Auth, child_pointer, leak_str};

use super::{Document, Version};

impl Document {
    /// The first security scheme that can carry a key in a header, preferring those required everywhere.
    pub fn auth(&self) -> Option<Auth> {
        let schemes = self.security_schemes();
        if schemes.is_empty() {
            return Some(Auth::None);
        }
        schemes.into_iter().find_map(|scheme| match scheme? {
            SecurityScheme::APIKey { location: APIKeyLocation::Header, name, .. } => {
                Some(Auth::Header(leak_str(name)))
            }
            SecurityScheme::HTTP { scheme, .. } => {
                scheme.eq_ignore_ascii_case("bearer").then_some(Auth::Bearer)
            }
            SecurityScheme::OAuth2 { .. } | SecurityScheme::OpenIDConnect { .. } => Some(Auth::Bearer),
            SecurityScheme::APIKey { .. } => None,
        })
    }

    /// Those required everywhere, then all that are declared, in OpenAPI 3's form. A malformed one is `None`.
    fn security_schemes(&self) -> Vec<Option<SecurityScheme>> {
        let is_swagger = self.version == Some(Version::Swagger2);
        let table = if is_swagger { "/securityDefinitions" } else { "/components/securitySchemes" };
        let keys = |json: &'static Json| json.as_object().into_iter().flat_map(|map| map.keys());
        let required = self.spec.json["security"].as_array().into_iter().flatten().flat_map(keys);
        let scheme = |name: &String| {
            let (_, json) = self.follow(child_pointer(table, name))?;
            SecurityScheme::deserialize(if is_swagger { from_swagger(json) } else { json.clone() }).ok()
        };
        required.chain(keys(self.at(table))).map(scheme).collect()
    }
}

fn from_swagger(scheme: &Json) -> Json {
    match scheme["type"].as_str() {
        Some("basic") => json!({ "type": "http", "scheme": "basic" }),
        Some("oauth2") => {
            let flow = match scheme["flow"].as_str().unwrap_or_default() {
                "application" => "clientCredentials",
                "accessCode" => "authorizationCode",
                same => same,
            };
            let mut details = scheme.clone();
            details["scopes"] = scheme.get("scopes").cloned().unwrap_or(json!({}));
            json!({ "type": "oauth2", "flows": { flow: details } })
        }
        _ => scheme.clone(),
    }
}
