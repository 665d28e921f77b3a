//! An apply in progress. `state` is true after every step, so whatever goes wrong, it is what Terraform stores.

use std::sync::Arc;
use std::time::Duration;

use tfsmith_model::{Attribute, Resource, TIMEOUTS, Value, parse_duration};
use tokio::time::Instant;

use super::private::Private;
use super::verb::Verb;
use crate::http::ApiError;
use crate::mapping::from_api;
use crate::session::Session;
use crate::{Diagnostic, Result, remote};

/// The bound on an operation of a resource that has no `timeouts`.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5 * 60);

pub struct Apply {
    pub session: Arc<Session>,
    pub resource: &'static Resource,
    pub verb: Verb,
    /// The state before the apply. Null for a create.
    pub prior: Value,
    pub state: Value,
    pub planned: Value,
    /// The configuration that was planned.
    pub config: Value,
    /// The configuration as it is written. Terraform applies `ignore_changes` only to the one that it plans.
    pub written: Value,
    /// What a create sends: the plan, as behaviours have amended it.
    pub to_create: Value,
    /// What an update changes.
    pub edits: Vec<Edit>,
    pub private: Private,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether this apply has restarted, started or stopped the object.
    pub is_disrupted: bool,
    /// When the last call that restarts, starts or stops it was about to leave.
    pub disrupted_at: Option<Instant>,
    pub timeout: Duration,
    pub deadline: Instant,
    progress: Box<dyn Fn(String) + Send + Sync>,
}

/// An attribute, and the value to give it.
#[derive(Clone)]
pub struct Edit {
    pub attribute: &'static Attribute,
    pub value: Value,
}

/// An update makes one call for each stage that has edits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    First,
    Main,
    /// After the wait.
    Last,
}

/// What a request says about one attribute.
pub struct Field<'a> {
    pub attribute: &'static Attribute,
    /// The attribute's value to reach.
    pub wanted: &'a Value,
    /// The API's object as it is now. Null if the attribute is sent whole, and nothing else needed it.
    pub object: &'a Value,
    /// What to send, in the API's form.
    pub value: Value,
    /// The `value` that would change nothing, if a behaviour knows it.
    pub idle: Option<Value>,
}

/// How one update call stands.
#[derive(Clone, Copy)]
pub enum UpdateNews<'a> {
    /// It is about to leave. Changes to private state are undone if the API refuses it.
    Sending,
    /// It may or may not have arrived.
    Unclear,
    /// It arrived, and the object has these attributes.
    Accepted(&'a Value),
}

/// A create, an update or a delete that the API turned down.
pub struct Refusal {
    pub error: ApiError,
    /// The answers to earlier tries of the same write.
    pub earlier: Vec<ApiError>,
    /// Paragraphs for the error, if it comes to one.
    pub advice: Vec<String>,
    pub should_retry: bool,
    /// The retry counts as a first try, with no earlier answers.
    pub starts_over: bool,
}

impl Refusal {
    pub fn advise(&self, diagnostic: Diagnostic) -> Diagnostic {
        self.advice.iter().fold(diagnostic, Diagnostic::and)
    }
}

impl Apply {
    pub fn new(
        session: Arc<Session>,
        resource: &'static Resource,
        prior: Value,
        planned: Value,
        config: Value,
        private: Private,
    ) -> Self {
        let (verb, settings) = match (&prior, &planned) {
            (_, Value::Null) => (Verb::Delete, &prior),
            _ if session.provider.action(resource.schema.name).is_some() => (Verb::Invoke, &planned),
            (Value::Null, _) => (Verb::Create, &planned),
            _ => (Verb::Update, &planned),
        };
        let timeout = timeout(resource, verb, settings);
        Self {
            session,
            resource,
            verb,
            state: prior.clone(),
            prior,
            to_create: if verb == Verb::Create { planned.clone() } else { Value::Null },
            planned,
            written: config.clone(),
            config,
            edits: Vec::new(),
            private,
            diagnostics: Vec::new(),
            is_disrupted: false,
            disrupted_at: None,
            timeout,
            deadline: Instant::now() + timeout,
            progress: Box::new(drop),
        }
    }

    pub fn reporting(self, progress: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Tells the user of an action how it stands.
    pub fn report(&self, progress: impl Into<String>) {
        (self.progress)(progress.into());
    }

    /// Whether this update changes the attribute.
    pub fn changes(&self, name: &str) -> bool {
        self.edits.iter().any(|edit| edit.attribute.name == name)
    }

    /// The plan, with what it left unknown taken from `attributes`.
    pub fn planned_with(&self, attributes: &Value) -> Value {
        from_api::fill_unknowns(self.resource.schema.attributes, &self.planned, attributes)
    }

    pub fn error(&self, detail: impl Into<String>) -> Diagnostic {
        Diagnostic::error(format!("Could not {} {}", self.shown_verb(), self.resource.schema.name), detail)
    }

    pub fn failed(&self, error: &ApiError) -> Diagnostic {
        error.diagnostic(self.shown_verb(), &self.resource.schema, &self.config)
    }

    fn shown_verb(&self) -> &'static str {
        if self.resource.is_imperative() { "run" } else { self.verb.name() }
    }

    /// Sleeps before another try, or says why there can be none.
    pub async fn pause(&self, tries: u32, waiting_for: &str) -> Result<()> {
        self.pause_for(remote::poll_interval(tries), waiting_for).await
    }

    pub async fn pause_for(&self, length: Duration, waiting_for: &str) -> Result<()> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.session.stop.sleep(length.min(left)).await;
        if left.is_zero() || self.session.stop.is_requested() {
            return Err(self.gave_up().and(waiting_for));
        }
        Ok(())
    }

    /// The error for a wait that Ctrl-C or the timeout has ended.
    pub fn gave_up(&self) -> Diagnostic {
        if self.session.stop.is_requested() {
            return self.error("Terraform was interrupted.");
        }
        let mut text = format!("Timed out after {:?}.", self.timeout);
        if self.resource.schema.attribute(TIMEOUTS).is_some() {
            text += &format!(" `{TIMEOUTS}.{}` sets this limit.", self.verb.name());
        }
        self.error(text)
    }

    /// The object as it is now.
    pub async fn fetch(&self) -> Result<Value> {
        let object = remote::fetch_or_confirm_gone(&self.session, self.resource, &self.state).await;
        object.map_err(|error| self.failed(&error))?.ok_or_else(|| self.error("The object no longer exists."))
    }
}

/// How long the verb may take, by the `timeouts` in `settings`.
pub fn timeout(resource: &Resource, verb: Verb, settings: &Value) -> Duration {
    let members = resource.schema.attribute(TIMEOUTS).map_or(&[][..], |timeouts| timeouts.kind.members());
    let default = members.iter().find(|member| member.name == verb.name()).and_then(|member| member.default);
    let parse = |text: &Value| parse_duration(text.as_str()?);
    parse(&settings[TIMEOUTS][verb.name()]).or_else(|| parse(&default?.value())).unwrap_or(DEFAULT_TIMEOUT)
}
