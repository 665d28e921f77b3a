//! A plain client, which shares nothing with the provider's.

use std::net::IpAddr;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use reqwest::blocking::Client;
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Method, StatusCode, Url, redirect};
use serde_json::Value;

pub struct Api {
    client: Client,
    base_url: String,
    key: String,
}

pub struct Answer {
    pub status: u16,
    /// Null if it isn't JSON.
    pub body: Value,
}

impl Api {
    /// `None` if the environment has no key in `variable`.
    pub fn new(base_url: &Url, variable: &str) -> Result<Option<Self>> {
        let host = base_url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        ensure!(base_url.scheme() == "https" || is_loopback, "plain http would expose the key: use https");
        let key = env::var(variable).unwrap_or_default().trim().to_owned();
        let client = Client::builder().redirect(redirect::Policy::none()).timeout(Duration::from_secs(60));
        let client = if is_loopback { client.no_proxy() } else { client }.build()?;
        let base_url = base_url.as_str().trim_end_matches('/').to_owned();
        Ok((!key.is_empty()).then_some(Self { client, base_url, key }))
    }

    pub fn base_url(&self) -> &str {
        &self.base_url
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// Sends a request again only after a 429, which says that it had no effect.
    pub fn call(&self, method: Method, path: &str, body: &Value) -> Result<Answer> {
        const ATTEMPTS: u32 = 4;
        let mut attempt = 1;
        loop {
            let mut request = self.client.request(method.clone(), format!("{}{path}", self.base_url));
            if !body.is_null() {
                request = request.header(CONTENT_TYPE, "application/json").body(body.to_string());
            }
            let response = request.bearer_auth(&self.key).send().map_err(reqwest::Error::without_url)?;
            if response.status() != StatusCode::TOO_MANY_REQUESTS || attempt == ATTEMPTS {
                let status = response.status().as_u16();
                return Ok(Answer {
                    status,
                    body: serde_json::from_slice(&response.bytes()?).unwrap_or_default(),
                });
            }
            let wait = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
            thread::sleep(Duration::from_secs(wait.unwrap_or(5).min(60)));
            attempt += 1;
        }
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.call(Method::GET, path, &Value::Null)?.success().with_context(|| format!("GET {path}"))
    }
}

impl Answer {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn success(self) -> Result<Value> {
        ensure!(self.is_success(), "{} {}", self.status, self.detail());
        Ok(self.body)
    }

    pub fn detail(&self) -> &str {
        text(&self.body["detail"])
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
