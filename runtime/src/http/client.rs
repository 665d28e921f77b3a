//! Sends a request, and repeats it where that is safe.

use std::sync::LazyLock;
use std::time::Duration;

use reqwest::header::CONTENT_TYPE;
use reqwest::{Certificate, Response, StatusCode, Url};
use tfsmith_model::{Api, Method, Value};
use tokio::time::Instant;

use super::answer::Answer;
use super::credentials::Credentials;
use super::error::{ApiError, Failure};
use super::outage::Outage;
use super::pace::{self, Pacer};
use super::redact::redact;
use super::request::{Patience, Request};
use super::stop::Stop;
use super::transport::{Transport, causes};
use super::{graphql, refusal};

/// The most that an optional read may hold up a plan.
const BRIEF: Duration = Duration::from_secs(20);
/// How many characters of an answer an error quotes.
const QUOTE_LIMIT: usize = 4096;

pub struct Connection {
    pub base_url: Url,
    pub graphql_url: Option<Url>,
    /// The base URL is the document's own, so the other hosts that the document names may get the key too.
    pub trusts_document_hosts: bool,
    pub credentials: Credentials,
    /// Trusted beside the system's own authorities.
    pub authorities: Vec<Certificate>,
    pub user_agent: String,
    pub timeout: Duration,
    pub max_retries: u32,
}

pub struct Client {
    api: &'static Api,
    connection: Connection,
    transport: Transport,
    rest_pacer: Pacer,
    graphql_pacer: Pacer,
    graphql_outage: Outage,
    pub(super) stop: Stop,
}

/// A request that is ready to leave.
struct Authorized {
    request: reqwest::Request,
    /// The access token in it, which the API may have revoked.
    token: Option<String>,
}

/// Why one attempt gave no answer.
struct Setback {
    error: ApiError,
    /// The API named a time to come back.
    told_to_wait: bool,
    /// The API refused an access token, and a new one may do better.
    needs_new_token: bool,
}

impl From<ApiError> for Setback {
    fn from(error: ApiError) -> Self {
        Self { error, told_to_wait: false, needs_new_token: false }
    }
}

impl Client {
    pub fn new(api: &'static Api, connection: Connection, stop: Stop) -> Self {
        let connect_timeout = connection.timeout.min(BRIEF) / 2;
        let transport =
            Transport::new(connection.user_agent.clone(), connect_timeout, connection.authorities.clone());
        Self {
            api,
            connection,
            transport,
            rest_pacer: Pacer::default(),
            graphql_pacer: Pacer::default(),
            graphql_outage: Outage::default(),
            stop,
        }
    }

    pub fn timeout(&self) -> Duration {
        self.connection.timeout
    }

    /// Makes the call and returns its JSON, or null if it has none.
    pub async fn send(&self, request: &Request) -> Result<Value, ApiError> {
        Ok(self.call(request).await?.body)
    }

    /// Makes the call and returns its whole answer.
    pub async fn call(&self, request: &Request) -> Result<Answer, ApiError> {
        if request.operation.graphql.is_none() {
            return self
                .exchange(request, request.body(), |response| self.read_json(request, response))
                .await;
        }
        let answer = self.call_graphql(request, std::slice::from_ref(request)).await?;
        Ok(Answer { body: answer.body.items().first().cloned().unwrap_or_default(), ..answer })
    }

    /// Makes GraphQL calls to one operation in a single request.
    pub async fn send_batch(&self, requests: &[Request]) -> Result<Vec<Value>, ApiError> {
        let Some(first) = requests.first() else { return Ok(Vec::new()) };
        Ok(self.call_graphql(first, requests).await?.body.items().to_vec())
    }

    /// The answer's body is the list of the requests' results.
    async fn call_graphql(&self, first: &Request, requests: &[Request]) -> Result<Answer, ApiError> {
        if let Some(reason) = self.graphql_outage.reason() {
            return Err(self.error(first, Failure::Unreachable, &reason));
        }
        let (started, (timeout, _)) = (Instant::now(), self.limits(first));
        let answer = self.exchange_graphql(first, requests).await;
        match &answer {
            Ok(_) => self.graphql_outage.note_success(),
            Err(error) => self.graphql_outage.note_failure(error, started.elapsed() >= timeout),
        }
        answer
    }

    async fn exchange_graphql(&self, first: &Request, requests: &[Request]) -> Result<Answer, ApiError> {
        let read = |response| self.read_json(first, response);
        let answer = self.exchange(first, Some(graphql::body(requests)), read).await?;
        let results = graphql::results(requests, answer.body)
            .map_err(|text| self.error(first, Failure::Unclear, &format!("GraphQL answered: {text}")))?;
        Ok(Answer { body: Value::List(results), ..answer })
    }

    /// The retry loop. `read` makes the result of a successful response.
    pub(super) async fn exchange<T, F>(
        &self,
        request: &Request,
        body: Option<String>,
        read: impl Fn(Response) -> F,
    ) -> Result<T, ApiError>
    where
        F: Future<Output = Result<T, ApiError>>,
    {
        let (timeout, max_retries) = self.limits(request);
        let deadline = Instant::now() + timeout;
        let deadline = request.not_after.map_or(deadline, |not_after| not_after.min(deadline));
        let (mut retries, mut has_renewed_token) = (0, false);
        // An attempt that may have taken effect, which the user must hear of however the later ones end.
        let mut in_doubt: Option<ApiError> = None;
        loop {
            let Setback { error, told_to_wait, needs_new_token } =
                match self.attempt(request, body.clone(), deadline, &read).await {
                    Ok(answer) => return Ok(answer),
                    Err(setback) => setback,
                };
            // Taking turns under a quota is no failure, so only the deadline bounds it.
            if told_to_wait && error.status() == Some(429) {
                continue;
            }
            if needs_new_token && !has_renewed_token {
                has_renewed_token = true;
                continue;
            }
            let pause = pace::backoff(retries);
            retries += 1;
            let is_safe = !error.may_have_happened() || request.operation.is_repeatable();
            // A busy API did nothing and says so, so it too is waited out until the deadline.
            let has_tries_left = retries <= max_retries || error.is_busy() && max_retries > 0;
            if !(is_safe && error.is_transient() && has_tries_left && Instant::now() + pause < deadline) {
                return Err(error.after(in_doubt));
            }
            if error.may_have_happened() {
                in_doubt = Some(error);
            }
            self.stop_for(request).sleep(pause).await;
        }
    }

    async fn attempt<T, F>(
        &self,
        request: &Request,
        body: Option<String>,
        deadline: Instant,
        read: impl Fn(Response) -> F,
    ) -> Result<T, Setback>
    where
        F: Future<Output = Result<T, ApiError>>,
    {
        let (stop, (timeout, _)) = (self.stop_for(request), self.limits(request));
        let interrupted = || self.error(request, Failure::Stopped, "Terraform was interrupted.");
        let prepared = async {
            let turn = self.pacer(request).admit(deadline).await;
            turn.map_err(|wait| self.error(request, Failure::OutOfQuota, &pace::come_back(wait)))?;
            tokio::time::timeout(timeout, self.authorize(request, body)).await.unwrap_or_else(|_| {
                let text = format!("No access token came within {timeout:?}.");
                Err(self.error(request, Failure::Unreachable, &text))
            })
        };
        let authorized = stop.or_stopped(prepared).await.ok_or_else(interrupted)??;

        // Each attempt gets the whole timeout, and a write is never abandoned for Ctrl-C: cutting it
        // short would only lose its answer.
        let sent = tokio::time::timeout(timeout, self.transmit(request, authorized, read));
        let outcome =
            if request.operation.is_read() { stop.or_stopped(sent).await } else { Some(sent.await) };
        outcome.ok_or_else(interrupted)?.unwrap_or_else(|_| {
            Err(self.error(request, Failure::Unclear, &format!("No answer came within {timeout:?}.")).into())
        })
    }

    async fn authorize(&self, request: &Request, body: Option<String>) -> Result<Authorized, ApiError> {
        let invalid = |text: String| self.error(request, Failure::Invalid, &text);
        let url = match (request.operation.graphql, &self.connection.graphql_url) {
            (None, _) => request.url(&self.server(request)).map_err(invalid)?,
            (Some(_), Some(url)) => url.clone(),
            (Some(_), None) => return Err(invalid("No GraphQL URL is set.".to_owned())),
        };
        let http = self.transport.client_for(&url).map_err(invalid)?;
        let mut built = request.build(http, url, body).build().map_err(|error| invalid(causes(&error)))?;
        let token = self.connection.credentials.authorize(&mut built, &self.transport).await;
        let token = token.map_err(|(failure, text)| self.error(request, failure, &text))?;
        Ok(Authorized { request: built, token })
    }

    async fn transmit<T, F>(
        &self,
        request: &Request,
        Authorized { request: built, token }: Authorized,
        read: impl Fn(Response) -> F,
    ) -> Result<T, Setback>
    where
        F: Future<Output = Result<T, ApiError>>,
    {
        let http = self.transport.client_for(built.url());
        let sent = http.map_err(|text| self.error(request, Failure::Invalid, &text))?.execute(built).await;
        log(request, sent.as_ref().ok());
        let response = sent.map_err(|error| self.transport_error(request, &error))?;
        let status = response.status();
        let told_to_wait = self.pacer(request).observe(status, response.headers());
        if status.is_success() {
            return Ok(read(response).await?);
        }
        let body = redact(&response.text().await.unwrap_or_default(), token.iter());
        let refused_token = token.filter(|_| status == StatusCode::UNAUTHORIZED);
        if let Some(token) = &refused_token {
            self.connection.credentials.discard(token).await;
        }
        let error = self.refusal(request, status.as_u16(), &body);
        Err(Setback { error, told_to_wait, needs_new_token: refused_token.is_some() })
    }

    async fn read_json(&self, request: &Request, response: Response) -> Result<Answer, ApiError> {
        let (status, url, headers) = (response.status(), response.url().clone(), response.headers().clone());
        let is_text = headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"text/plain"));
        // Any server can say a bare "OK", which must not take an object out of state unchecked.
        let needs_json = status == StatusCode::OK
            && (request.operation.is_read() || request.operation.method == Method::Delete);
        let bytes = response.bytes().await.map_err(|error| self.transport_error(request, &error))?;
        let is_page = headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"text/html"));
        if request.operation.answers_with_text && !is_page {
            let body = Value::from_iter([("text", String::from_utf8_lossy(&bytes).as_ref().into())]);
            return Ok(Answer { status, url, headers, body });
        }
        let body = match serde_json::from_slice(&bytes) {
            Ok(body) => body,
            Err(_) if !needs_json && (bytes.is_empty() || is_text) => Value::Null,
            // The body is not quoted: a cut-off object can hold secrets that this request knows nothing of.
            Err(error) => {
                let text =
                    format!("The answer is not complete JSON ({error}). Check `base_url` and any proxy.");
                return Err(self.error(request, Failure::Unclear, &text));
            }
        };
        Ok(Answer { status, url, headers, body })
    }

    fn server(&self, request: &Request) -> Url {
        let Connection { base_url, trusts_document_hosts, .. } = &self.connection;
        let own = request.server.and_then(|server| base_url.join(server).ok());
        let is_trusted = |url: &Url| {
            url.origin() == base_url.origin() || *trusts_document_hosts && url.scheme() == "https"
        };
        own.filter(is_trusted).unwrap_or_else(|| base_url.clone())
    }

    /// How long the request may take, and how often it may be repeated.
    fn limits(&self, request: &Request) -> (Duration, u32) {
        let Connection { timeout, max_retries, .. } = self.connection;
        match request.patience {
            Patience::Brief => (timeout.min(BRIEF), max_retries.min(1)),
            Patience::Normal | Patience::Rescue => (timeout, max_retries),
        }
    }

    fn stop_for(&self, request: &Request) -> Stop {
        if request.patience == Patience::Rescue { Stop::default() } else { self.stop.clone() }
    }

    /// How far apart REST calls must be to stay within the quota for good.
    pub fn steady_interval(&self) -> Duration {
        self.rest_pacer.steady_interval()
    }

    fn pacer(&self, request: &Request) -> &Pacer {
        if request.operation.graphql.is_some() { &self.graphql_pacer } else { &self.rest_pacer }
    }

    /// Every error that quotes anything is made here, so that none can show the credentials or a secret.
    pub(super) fn error(&self, request: &Request, failure: Failure, text: &str) -> ApiError {
        let mut text = redact(text, request.secrets.iter().chain(&self.connection.credentials.secrets()));
        if let Some((cut, _)) = text.char_indices().nth(QUOTE_LIMIT) {
            text.replace_range(cut.., "…");
        }
        ApiError::new(self.api, request.operation, failure, text)
    }

    fn refusal(&self, request: &Request, status: u16, body: &str) -> ApiError {
        let (failure, text) = refusal::read(self.api, request, status, body);
        let mut error = self.error(request, failure, text.trim_end());
        // The body may hold what its explanation doesn't, such as an error code.
        let is_named = |sought| text.contains(sought) || body.contains(sought);
        error.hint = self.api.hints.iter().find(|hint| hint.status == status && is_named(hint.contains));
        error
    }

    fn transport_error(&self, request: &Request, error: &reqwest::Error) -> ApiError {
        let failure = if error.is_connect() { Failure::Unreachable } else { Failure::Unclear };
        self.error(request, failure, &causes(error))
    }
}

/// Never a URL, a header or a body: any of them may hold a secret.
fn log(request: &Request, response: Option<&Response>) {
    static IS_ON: LazyLock<bool> =
        LazyLock::new(|| ["TF_LOG", "TF_LOG_PROVIDER"].iter().any(|name| std::env::var_os(name).is_some()));
    if *IS_ON {
        let outcome = response.map_or("no answer".to_owned(), |response| response.status().to_string());
        eprintln!("[DEBUG] {}: {outcome}", request.operation.name);
    }
}
