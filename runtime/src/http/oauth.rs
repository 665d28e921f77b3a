//! Access tokens from OAuth's client credentials grant (RFC 6749, section 4.4), renewed as they run out.

use std::time::Duration;

use reqwest::header::{ACCEPT, CONTENT_TYPE};
use reqwest::{StatusCode, Url};
use tfsmith_model::Value;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::error::Failure;
use super::transport::{Transport, causes};

/// The share of a token's lifetime after which it is renewed, so that none runs out on its way.
const USABLE_SHARE: f64 = 0.9;

pub struct TokenSource {
    url: Url,
    client_id: String,
    pub(super) client_secret: String,
    scopes: Vec<String>,
    /// Locked while a token is fetched, so that parallel calls share one.
    current: Mutex<Option<Token>>,
}

struct Token {
    text: String,
    renew_at: Option<Instant>,
}

/// Where the token endpoint is given the client's id and secret.
#[derive(Clone, Copy)]
enum SecretIn {
    Header,
    Form,
}

impl TokenSource {
    pub fn new(url: Url, client_id: String, client_secret: String, scopes: Vec<String>) -> Self {
        Self { url, client_id, client_secret, scopes, current: Mutex::default() }
    }

    pub(super) async fn token(&self, transport: &Transport) -> Result<String, (Failure, String)> {
        let mut current = self.current.lock().await;
        let is_usable = |token: &&Token| token.renew_at.is_none_or(|time| Instant::now() < time);
        if let Some(token) = current.as_ref().filter(is_usable) {
            return Ok(token.text.clone());
        }
        Ok(current.insert(self.fetch(transport).await?).text.clone())
    }

    /// Drops a token that the API has refused, unless another call has replaced it already.
    pub(super) async fn discard(&self, refused: &str) {
        self.current.lock().await.take_if(|token| token.text == refused);
    }

    async fn fetch(&self, transport: &Transport) -> Result<Token, (Failure, String)> {
        let asked_at = Instant::now();
        let (mut status, mut answer) = self.ask(transport, SecretIn::Header).await?;
        // The standard requires servers to take the header, yet some take only the form.
        if matches!(status, StatusCode::BAD_REQUEST | StatusCode::UNAUTHORIZED) {
            (status, answer) = self.ask(transport, SecretIn::Form).await?;
        }
        if let Some(text) = answer["access_token"].as_str().filter(|_| status.is_success()) {
            // Some servers send the number as a string.
            let seconds = answer["expires_in"].text().parse::<u32>().ok().filter(|seconds| *seconds > 0);
            let usable_for = seconds.map(|seconds| Duration::from_secs(seconds.into()).mul_f64(USABLE_SHARE));
            return Ok(Token { text: text.to_owned(), renew_at: usable_for.map(|time| asked_at + time) });
        }
        let reasons = ["error", "error_description"].map(|field| answer[field].as_str());
        let reasons: String = reasons.into_iter().flatten().map(|reason| format!(", {reason}")).collect();
        let is_passing = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
        let text = format!(
            "{} gave no access token ({status}{reasons}). Check `client_id`, `client_secret` and `token_url`.",
            self.url
        );
        Err((if is_passing { Failure::Unreachable } else { Failure::Invalid }, text))
    }

    async fn ask(
        &self,
        transport: &Transport,
        secret_in: SecretIn,
    ) -> Result<(StatusCode, Value), (Failure, String)> {
        let http = transport.client_for(&self.url).map_err(|text| (Failure::Invalid, text))?;
        let mut request = http.post(self.url.clone());
        let scope = self.scopes.join(" ");
        let mut fields = vec![("grant_type", "client_credentials")];
        fields.extend((!scope.is_empty()).then_some(("scope", scope.as_str())));
        match secret_in {
            SecretIn::Header => {
                let encode = |text: &str| String::from_iter(form_urlencoded::byte_serialize(text.as_bytes()));
                request = request.basic_auth(encode(&self.client_id), Some(encode(&self.client_secret)));
            }
            SecretIn::Form => {
                fields.extend([("client_id", &*self.client_id), ("client_secret", &*self.client_secret)]);
            }
        }
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let request = request
            .header(ACCEPT, "application/json")
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
            .body(form);
        let unreachable = |error: reqwest::Error| {
            (Failure::Unreachable, format!("No access token came: {}", causes(&error)))
        };
        let response = request.send().await.map_err(unreachable)?;
        let status = response.status();
        let body = response.bytes().await.map_err(unreachable)?;
        Ok((status, serde_json::from_slice(&body).unwrap_or_default()))
    }
}
