//! From settings to a connection. The credentials go only where the user pointed them.

use std::net::IpAddr;

use reqwest::{Certificate, Url};
use tfsmith_model::setting::*;
use tfsmith_model::{Auth, Provider, Value, parse_duration};

use crate::diagnostic::{Diagnostic, Result};
use crate::http::{Connection, Credentials, Signer, TokenSource};

pub fn connection(provider: &Provider, values: &Value, signer: Signer) -> Result<Connection> {
    let settings = Settings { provider, values };
    let base_url = settings.url(BASE_URL)?.ok_or_else(|| settings.missing(BASE_URL))?;
    let graphql_url = settings.url(GRAPHQL_URL)?.or_else(|| {
        let mut url = base_url.clone();
        url.set_path(&format!("{}{}", base_url.path().trim_end_matches('/'), provider.api.graphql_path?));
        Some(url)
    });
    let timeout = settings.limit(REQUEST_TIMEOUT).as_str().and_then(parse_duration);
    Ok(Connection {
        credentials: settings.credentials(&base_url, signer)?,
        trusts_document_hosts: settings.is_default(&base_url),
        base_url,
        graphql_url,
        authorities: settings.authorities()?,
        user_agent: format!("terraform-provider-{}/{} (tfsmith)", provider.schema.name, provider.version),
        timeout: timeout.ok_or_else(|| settings.missing(REQUEST_TIMEOUT))?,
        max_retries: settings.limit(MAX_RETRIES).as_f64().unwrap_or_default() as u32,
    })
}

struct Settings<'a> {
    provider: &'a Provider,
    values: &'a Value,
}

impl Settings<'_> {
    fn credentials(&self, base_url: &Url, signer: Signer) -> Result<Credentials> {
        let header = |name, prefix| {
            let key = self.secret(API_KEY)?;
            // People paste the header's whole value, as in `token 1f9c…`.
            let key = key.strip_prefix(&format!("{prefix} ")).unwrap_or(&key).to_owned();
            Ok(Credentials::Header { name, prefix, key })
        };
        match self.provider.api.auth {
            Auth::None => Ok(Credentials::None),
            Auth::Bearer => header("Authorization", "Bearer"),
            Auth::Header(name) => header(name, ""),
            Auth::Prefixed(name, prefix) => header(name, prefix),
            Auth::Query(name) => Ok(Credentials::Query { name, key: self.secret(API_KEY)? }),
            Auth::Basic => self.basic(),
            Auth::ClientCredentials(..) if self.text(CLIENT_ID).is_none() && self.text(API_KEY).is_some() => {
                header("Authorization", "Bearer")
            }
            Auth::ClientCredentials(token_url, _) => {
                let (id, secret) = (self.secret(CLIENT_ID)?, self.secret(CLIENT_SECRET)?);
                let scopes = self.values[SCOPES].items().iter().map(|scope| scope.text().into_owned());
                let source =
                    TokenSource::new(self.token_url(base_url, token_url)?, id, secret, scopes.collect());
                Ok(Credentials::Tokens(Box::new(source)))
            }
            Auth::Signed => {
                let (key, secret) = (self.secret(API_KEY)?, self.secret(API_SECRET)?);
                Ok(Credentials::Signed { signer, key, secret })
            }
        }
    }

    fn basic(&self) -> Result<Credentials> {
        let username = self.secret(USERNAME)?;
        if username.contains(':') {
            let detail =
                "Basic authentication can't carry a name with a colon. The password belongs in `password`.";
            return Err(invalid(USERNAME, detail));
        }
        // Spaces may be part of a password, but the newline that ends a file is not.
        let password = self.values[PASSWORD].as_str().unwrap_or_default().trim_end_matches(['\r', '\n']);
        Ok(Credentials::Basic { username, password: password.to_owned() })
    }

    /// The document's token URL serves only the document's own server, unless it is relative.
    fn token_url(&self, base_url: &Url, declared: &str) -> Result<Url> {
        if let Some(url) = self.url(TOKEN_URL)? {
            return Ok(url);
        }
        let is_meant = |url: &Url| url.origin() == base_url.origin() || self.is_default(base_url);
        let url = base_url.join(declared).ok().filter(is_meant).ok_or_else(|| self.missing(TOKEN_URL))?;
        self.check_scheme(TOKEN_URL, url)
    }

    fn is_default(&self, base_url: &Url) -> bool {
        self.default(BASE_URL).as_str().and_then(|text| Url::parse(text).ok()).as_ref() == Some(base_url)
    }

    fn url(&self, name: &str) -> Result<Option<Url>> {
        let Some(text) = self.values[name].as_str() else { return Ok(None) };
        // The URL is not quoted, in case it holds a key.
        let url = Url::parse(text).map_err(|error| invalid(name, format!("It is not a URL: {error}.")))?;
        if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
            let detail =
                "It may hold neither credentials nor a query. Credentials have settings of their own.";
            return Err(invalid(name, detail));
        }
        self.check_scheme(name, url).map(Some)
    }

    fn check_scheme(&self, name: &str, url: Url) -> Result<Url> {
        let host = url.host_str().unwrap_or_default();
        let is_loopback = host == "localhost"
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        match url.scheme() {
            "https" => Ok(url),
            "http" if is_loopback || self.values[ALLOW_PLAIN_HTTP] == true.into() => Ok(url),
            "http" => Err(invalid(
                name,
                "Plain http would expose the credentials, so it is allowed only on loopback. Use https, or on a \
                 network that you trust set `allow_plain_http`.",
            )),
            _ => Err(invalid(name, "It must start with https://.")),
        }
    }

    fn authorities(&self) -> Result<Vec<Certificate>> {
        let Some(pem) = self.text(CA_CERTIFICATE) else { return Ok(Vec::new()) };
        let found = Certificate::from_pem_bundle(pem.as_bytes()).ok().filter(|found| !found.is_empty());
        found.ok_or_else(|| {
            invalid(
                CA_CERTIFICATE,
                "It holds no certificate in PEM form. Give the text, as `file(\"ca.pem\")` does.",
            )
        })
    }

    /// Without the byte order mark and the newline that a value read from a file often has.
    fn text(&self, name: &str) -> Option<&str> {
        let text = self.values[name].as_str()?.trim_start_matches('\u{feff}').trim();
        (!text.is_empty()).then_some(text)
    }

    fn secret(&self, name: &str) -> Result<String> {
        match self.text(name) {
            None => Err(self.missing(name)),
            Some(text) if text.contains(char::is_control) => {
                Err(invalid(name, "It holds characters that an HTTP header can't carry."))
            }
            Some(text) => Ok(text.to_owned()),
        }
    }

    /// A limit that is unknown during a plan has its default until the apply.
    fn limit(&self, name: &str) -> Value {
        if self.values[name].is_unknown() { self.default(name) } else { self.values[name].clone() }
    }

    fn default(&self, name: &str) -> Value {
        let default = self.provider.schema.attribute(name).and_then(|setting| setting.default);
        default.map(|default| default.value()).unwrap_or_default()
    }

    fn missing(&self, name: &str) -> Diagnostic {
        let variable =
            self.provider.environment_variable(name).map(|it| format!(", or the environment variable {it}"));
        let detail = format!("Set `{name}` in the provider block{}.", variable.unwrap_or_default());
        Diagnostic::error(format!("Missing {}", spoken(name)), detail).on(name)
    }
}

fn invalid(name: &str, why: impl Into<String>) -> Diagnostic {
    Diagnostic::error(format!("Invalid {}", spoken(name)), why).on(name)
}

fn spoken(name: &str) -> &str {
    if name == API_KEY { "API key" } else { name }
}
