//! How a request proves who sends it.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::Url;
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};

use super::error::Failure;
use super::oauth::TokenSource;
use super::transport::Transport;

pub enum Credentials {
    None,
    /// The header's value is the prefix, if there is one, a space and the key.
    Header {
        name: &'static str,
        prefix: &'static str,
        key: String,
    },
    Query {
        name: &'static str,
        key: String,
    },
    Basic {
        username: String,
        password: String,
    },
    Tokens(Box<TokenSource>),
    Signed {
        signer: Signer,
        key: String,
        secret: String,
    },
}

/// It is called again for each attempt.
pub type Signer = Arc<dyn Fn(&Unsigned) -> Signature + Send + Sync>;

/// The headers that sign a request, or why there can be none.
pub type Signature = Result<Vec<(String, String)>, String>;

/// A request exactly as it will be sent, and what to sign it with.
pub struct Unsigned<'a> {
    pub method: &'a str,
    pub url: &'a Url,
    pub body: &'a [u8],
    /// The setting `api_key`.
    pub key: &'a str,
    /// The setting `api_secret`.
    pub secret: &'a str,
}

impl Credentials {
    /// Adds them to the request, and returns the access token if it took one.
    pub(super) async fn authorize(
        &self,
        request: &mut reqwest::Request,
        transport: &Transport,
    ) -> Result<Option<String>, (Failure, String)> {
        let authorization = AUTHORIZATION.to_string();
        let mut token = None;
        let headers = match self {
            Self::None => Vec::new(),
            Self::Header { name, prefix, key } => {
                vec![(name.to_string(), format!("{prefix} {key}").trim_start().to_owned())]
            }
            Self::Query { name, key } => {
                set_parameter(request.url_mut(), name, key);
                Vec::new()
            }
            Self::Basic { username, password } => {
                vec![(authorization, format!("Basic {}", basic(username, password)))]
            }
            Self::Tokens(source) => {
                vec![(authorization, format!("Bearer {}", token.insert(source.token(transport).await?)))]
            }
            Self::Signed { signer, key, secret } => {
                let body = request.body().and_then(reqwest::Body::as_bytes).unwrap_or_default();
                let unsigned =
                    Unsigned { method: request.method().as_str(), url: request.url(), body, key, secret };
                signer(&unsigned).map_err(|why| (Failure::Invalid, format!("It can't be signed: {why}")))?
            }
        };
        for (name, value) in headers {
            let (Ok(name), Ok(mut value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) else {
                let text = "The credentials hold characters that an HTTP header can't carry.";
                return Err((Failure::Invalid, text.to_owned()));
            };
            value.set_sensitive(true);
            request.headers_mut().insert(name, value);
        }
        Ok(token)
    }

    /// Makes the next request get a new access token.
    pub(super) async fn discard(&self, token: &str) {
        if let Self::Tokens(source) = self {
            source.discard(token).await;
        }
    }

    /// What no error may quote, in each form in which it is sent.
    pub(super) fn secrets(&self) -> Vec<String> {
        match self {
            Self::None => Vec::new(),
            Self::Header { key, .. } => vec![key.clone()],
            Self::Query { key, .. } => {
                vec![key.clone(), form_urlencoded::byte_serialize(key.as_bytes()).collect()]
            }
            // Some APIs take their key as the user's name, with no password.
            Self::Basic { username, password } if password.is_empty() => {
                vec![username.clone(), basic(username, password)]
            }
            Self::Basic { username, password } => vec![password.clone(), basic(username, password)],
            Self::Tokens(source) => vec![source.client_secret.clone()],
            Self::Signed { key, secret, .. } => vec![key.clone(), secret.clone()],
        }
    }
}

fn basic(username: &str, password: &str) -> String {
    BASE64_STANDARD.encode(format!("{username}:{password}"))
}

/// A link to the next page may carry the key already.
fn set_parameter(url: &mut Url, name: &str, value: &str) {
    let others: Vec<_> = url.query_pairs().into_owned().filter(|(other, _)| other != name).collect();
    url.query_pairs_mut().clear().extend_pairs(others).append_pair(name, value);
}
