//! How the API takes credentials.

use openapiv3::{APIKeyLocation, SecurityScheme};
use regex_lite::Regex;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use tfsmith_model::{Auth, child_pointer, leak_str};

use super::{Document, Version};

/// Among several schemes, the first of the earliest kind is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Preference {
    Key,
    /// It takes a person at a browser to get one.
    ExpiringToken,
    Password,
    /// URLs end up in logs.
    KeyInQuery,
    /// Such as a header that names the user to act as.
    Other,
}

impl Document {
    /// The scheme that suits a provider best, or `None` if it can use none of them.
    pub fn auth(&self) -> Option<Auth> {
        let schemes = self.security_schemes();
        if schemes.is_empty() {
            return Some(Auth::None);
        }
        let usable = schemes.into_iter().flatten().filter_map(|scheme| self.read_scheme(scheme));
        usable.min_by_key(|(preference, _)| *preference).map(|(_, auth)| auth)
    }

    fn read_scheme(&self, scheme: SecurityScheme) -> Option<(Preference, Auth)> {
        Some(match scheme {
            SecurityScheme::APIKey { location: APIKeyLocation::Header, name, description, .. } => {
                let preference = if is_named_like_a_key(&name) { Preference::Key } else { Preference::Other };
                let prefix = description.as_deref().and_then(described_prefix);
                let auth = match prefix.filter(|_| name.eq_ignore_ascii_case("authorization")) {
                    Some(prefix) => Auth::Prefixed(leak_str(name), leak_str(prefix)),
                    None => Auth::Header(leak_str(name)),
                };
                (preference, auth)
            }
            SecurityScheme::APIKey { location: APIKeyLocation::Query, name, .. } => {
                let preference =
                    if is_named_like_a_key(&name) { Preference::KeyInQuery } else { Preference::Other };
                (preference, Auth::Query(leak_str(name)))
            }
            SecurityScheme::APIKey { location: APIKeyLocation::Cookie, .. } => return None,
            SecurityScheme::HTTP { scheme, .. } => match scheme.to_lowercase().as_str() {
                "bearer" => (Preference::Key, Auth::Bearer),
                "basic" => (Preference::Password, Auth::Basic),
                "token" => (Preference::Key, Auth::Prefixed("Authorization", leak_str(scheme))),
                _ => return None,
            },
            SecurityScheme::OAuth2 { flows, .. } => match flows.client_credentials {
                Some(flow) => {
                    let url = self.relative_to_server(&flow.token_url);
                    (Preference::Key, Auth::ClientCredentials(leak_str(url), &[]))
                }
                None => (Preference::ExpiringToken, Auth::Bearer),
            },
            SecurityScheme::OpenIDConnect { .. } => (Preference::ExpiringToken, Auth::Bearer),
        })
    }

    /// A URL on the API's own host becomes a path, so that it follows a user's `base_url`.
    fn relative_to_server<'a>(&self, url: &'a str) -> &'a str {
        let origin = self.base_url().map(|base| base.splitn(4, '/').take(3).collect::<Vec<_>>().join("/"));
        origin
            .and_then(|origin| url.strip_prefix(&origin))
            .filter(|path| path.starts_with('/'))
            .unwrap_or(url)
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

fn is_named_like_a_key(name: &str) -> bool {
    ["auth", "key", "secret", "token"].iter().any(|word| name.to_lowercase().contains(word))
}

/// The word that a description puts before the key. OpenAPI has no field for it.
fn described_prefix(description: &str) -> Option<&str> {
    const WORDINGS: [&str; 4] = [
        // must be prepended with "token"
        r#"(?i)\b(?:prefix|prepend|preced)\w*[^."'`]*["'`]([a-z]+) ?["'`]"#,
        // with the `Bearer` prefix
        r#"(?i)["'`]([a-z]+) ?["'`] prefix"#,
        // Authorization: Token abc
        r"\bAuthorization: (\w+) \S",
        // "SSWS {key}", or Bearer <token>
        r#"(?:["'`]([A-Za-z-]+)|\b(Bearer|Token)) [<{\[$]"#,
    ];
    WORDINGS.iter().find_map(|wording| {
        let found = Regex::new(wording).expect("the patterns are valid").captures(description)?;
        found.iter().skip(1).flatten().next().map(|word| word.as_str())
    })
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

#[cfg(test)]
mod tests {
    use super::described_prefix;

    #[test]
    fn a_prefix_is_taken_only_where_the_description_spells_it_out() {
        for (description, prefix) in [
            (r#"Keys are prepended with "token" and a space."#, Some("token")),
            (r#"Uses a token with the required prefix "Token""#, Some("Token")),
            ("Send it with the `Bearer ` prefix.", Some("Bearer")),
            ("As in Authorization: GenieKey 12ab", Some("GenieKey")),
            ("Write `SSWS {key}`.", Some("SSWS")),
            ("Format: Bearer <key>", Some("Bearer")),
            ("Your token, from the [settings](/settings) page.", None),
            ("Keys have the prefix `sk_live-`.", None),
            ("Keys have the prefix `sk_`.", None),
        ] {
            assert_eq!(described_prefix(description), prefix, "{description}");
        }
    }
}
