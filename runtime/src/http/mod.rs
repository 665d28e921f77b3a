//! The HTTP client: one retry loop for REST and GraphQL, which never repeats what may have taken effect.

mod error;
pub mod events;
mod graphql;
mod pace;
mod pages;
mod redact;
mod request;
mod stop;

use std::sync::LazyLock;
use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Response, StatusCode, Url, redirect};
use tfsmith_model::{Api, Method, Value};
use tokio::time::Instant;

pub use self::error::{ApiError, Failure};
use self::pace::Pacer;
pub use self::pages::Pager;
pub use self::request::{Patience, Request};
pub use self::stop::Stop;

/// The most that an optional read may hold up a plan.
const BRIEF: Duration = Duration::from_secs(20);

pub struct Connection {
    pub base_url: Url,
    pub graphql_url: Option<Url>,
    pub api_key: String,
    /// The credentials and the user agent.
    pub headers: HeaderMap,
    pub timeout: Duration,
    pub max_retries: u32,
}

pub struct Client {
    api: &'static Api,
    connection: Connection,
    /// Each is built on first use: loading the trust store costs more than a small plan.
    secure: std::sync::OnceLock<Result<reqwest::Client, String>>,
    loopback: std::sync::OnceLock<Result<reqwest::Client, String>>,
    rest_pacer: Pacer,
    graphql_pacer: Pacer,
    stop: Stop,
}

impl Client {
    pub fn new(api: &'static Api, connection: Connection, stop: Stop) -> Self {
        let (secure, loopback, rest_pacer, graphql_pacer) = Default::default();
        Self { api, connection, secure, loopback, rest_pacer, graphql_pacer, stop }
    }

    pub fn timeout(&self) -> Duration {
        self.connection.timeout
    }

    /// Makes the call and returns its JSON answer, or null if it has none.
    pub async fn send(&self, request: &Request) -> Result<Value, ApiError> {
        match request.operation.graphql {
            Some(_) => Ok(self.send_batch(std::slice::from_ref(request)).await?.pop().unwrap_or_default()),
            None => {
                self.exchange(request, request.body(), |response| self.read_json(request, response)).await
            }
        }
    }

    /// Makes GraphQL calls to one operation in a single request.
    pub async fn send_batch(&self, requests: &[Request]) -> Result<Vec<Value>, ApiError> {
        let [first, ..] = requests else { return Ok(Vec::new()) };
        let read = |response| self.read_json(first, response);
        let answer = self.exchange(first, Some(graphql::body(requests)), read).await?;
        graphql::results(requests, answer)
            .map_err(|text| self.error(first, Failure::Unclear, &format!("GraphQL answered: {text}")))
    }

    async fn exchange<T, F>(
        &self,
        request: &Request,
        body: Option<String>,
        read: impl Fn(Response) -> F,
    ) -> Result<T, ApiError>
    where
        F: Future<Output = Result<T, ApiError>>,
    {
        let Connection { mut timeout, mut max_retries, .. } = self.connection;
        if request.patience == Patience::Brief {
            (timeout, max_retries) = (timeout.min(BRIEF), max_retries.min(1));
        }
        let deadline = Instant::now() + timeout;
        let pacer = if request.operation.graphql.is_some() { &self.graphql_pacer } else { &self.rest_pacer };
        let stop = if request.patience == Patience::Rescue { &Stop::default() } else { &self.stop };
        // Once an attempt may have taken effect, that stays the news, whatever stops a later one.
        let mut unclear: Option<ApiError> = None;
        let unsent = |unclear: Option<ApiError>, failure, text: &str| {
            Err(unclear.unwrap_or_else(|| self.error(request, failure, text)))
        };
        let mut retries = 0;
        loop {
            match stop.or_stopped(pacer.admit(deadline)).await {
                None => return unsent(unclear, Failure::Stopped, "Terraform was interrupted."),
                Some(Err(wait)) => return unsent(unclear, Failure::OutOfQuota, &pace::come_back(wait)),
                Some(Ok(())) => {}
            }
            let mut told_to_wait = false;
            let attempt = async {
                let response = self.transmit(request, body.clone()).await?;
                told_to_wait = pacer.observe(response.status(), response.headers());
                if response.status().is_success() {
                    return read(response).await;
                }
                let status = response.status().as_u16();
                Err(self.refusal(request, status, &response.text().await.unwrap_or_default()))
            };
            // Each attempt gets the whole timeout, and a write is never abandoned for Ctrl-C: cutting it
            // short would only lose its answer.
            let attempt = tokio::time::timeout(timeout, attempt);
            let outcome = if request.operation.is_read() {
                stop.or_stopped(attempt).await
            } else {
                Some(attempt.await)
            };
            let error = match outcome {
                Some(Ok(Ok(answer))) => return Ok(answer),
                Some(Ok(Err(error))) => error,
                Some(Err(_)) => {
                    self.error(request, Failure::Unclear, &format!("No answer came within {timeout:?}."))
                }
                None => self.error(request, Failure::Stopped, "Terraform was interrupted."),
            };
            if told_to_wait && error.status() == Some(429) {
                // Taking turns under a quota is no failure, so only the deadline bounds it.
                continue;
            }
            let pause = pace::backoff(retries);
            retries += 1;
            let safe = !error.may_have_happened() || request.operation.is_repeatable();
            if !(safe && error.is_transient() && retries <= max_retries && Instant::now() + pause < deadline)
            {
                return Err(error);
            }
            unclear = Some(error).filter(ApiError::may_have_happened).or(unclear);
            stop.sleep(pause).await;
        }
    }

    async fn transmit(&self, request: &Request, body: Option<String>) -> Result<Response, ApiError> {
        static LOGGING: LazyLock<bool> = LazyLock::new(|| {
            ["TF_LOG", "TF_LOG_PROVIDER"].iter().any(|name| std::env::var_os(name).is_some())
        });
        let invalid = |text: String| self.error(request, Failure::Invalid, &text);
        let url = request.url(&self.connection).map_err(invalid)?;
        let http = self.http(&url).map_err(invalid)?;
        let sent = request.build(http, url, body).headers(self.connection.headers.clone()).send().await;
        if *LOGGING {
            // Never a header or a body: either may hold a secret.
            let outcome =
                sent.as_ref().map_or("no answer".to_owned(), |response| response.status().to_string());
            eprintln!("[DEBUG] {}: {outcome}", request.operation.name);
        }
        sent.map_err(|error| self.transport_error(request, &error))
    }

    fn http(&self, url: &Url) -> Result<&reqwest::Client, String> {
        let plain = url.scheme() == "http";
        let build = || {
            let builder = reqwest::Client::builder()
                .redirect(redirect::Policy::custom(follow_within_origin))
                .connect_timeout(self.connection.timeout.min(BRIEF) / 2);
            // Plain http is loopback only, and through a proxy the key would leave the machine unencrypted.
            let builder = if plain { builder.no_proxy().tls_certs_only([]) } else { builder };
            builder.build().map_err(|error| error::causes(&error))
        };
        if plain { &self.loopback } else { &self.secure }.get_or_init(build).as_ref().map_err(String::clone)
    }

    async fn read_json(&self, request: &Request, response: Response) -> Result<Value, ApiError> {
        let is_text =
            response.headers().get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"text/plain"));
        // Any server can say a bare "OK", which must not take an object out of state unchecked.
        let needs_json = request.operation.is_read()
            || request.operation.method == Method::Delete && response.status() == StatusCode::OK;
        let bytes = response.bytes().await.map_err(|error| self.transport_error(request, &error))?;
        match serde_json::from_slice(&bytes) {
            Ok(answer) => Ok(answer),
            Err(_) if !needs_json && (bytes.is_empty() || is_text) => Ok(Value::Null),
            // The body is not quoted: a cut-off object can hold secrets that this request knows nothing of.
            Err(error) => {
                let text =
                    format!("The answer is not complete JSON ({error}). Check `base_url` and any proxy.");
                Err(self.error(request, Failure::Unclear, &text))
            }
        }
    }
}

/// Other redirects would carry the key elsewhere, or turn a write into a GET.
fn follow_within_origin(attempt: redirect::Attempt) -> redirect::Action {
    let keeps_method =
        matches!(attempt.status(), StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT);
    let same_origin = attempt.previous().iter().all(|url| url.origin() == attempt.url().origin());
    if keeps_method && same_origin && attempt.previous().len() < 5 {
        attempt.follow()
    } else {
        attempt.stop()
    }
}
