//! The faults that can be injected, and which of them a request meets.

use serde::{Deserialize, Serialize};

use crate::api::boot::Fate;
use crate::problem::{Problem, refuse_if};
use crate::{contract, graphql};

/// Something that goes wrong with one request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Fault {
    /// An error in the API's own format.
    Status { status: u16, when: When },
    /// A proxy's HTML error page.
    Html { status: u16, when: When },
    /// An error with no body.
    EmptyError { status: u16, when: When },
    /// The connection closes with no answer.
    Drop { when: When },
    /// The request takes effect, and the connection closes halfway through the answer's body.
    CutBody,
    /// A 429 with this `Retry-After`, in seconds.
    RateLimited { retry_after: u32 },
    /// A 307 to this URL.
    Redirect { to: String },
    /// An error that quotes the request's body and API key.
    Echo { status: u16 },
    /// A 422 with these `errors`.
    Invalid { errors: Vec<String> },
    /// The 400 of a create, or of a `start`, that finds no GPU.
    NoCapacity,
    /// The 403 of a create that asks for a GPU pool which the account may not use.
    NoPoolAccess,
    /// A 402.
    LowBalance,
    /// A 401.
    RejectedKey,
    /// A 200 with GraphQL `errors` and no data.
    GraphqlError { message: String },

    /// The request waits before it is handled. It takes effect even if the client has left by then.
    Latency { ms: u32 },
    /// The request takes effect at once, and its answer waits.
    SlowAnswer { ms: u32 },
    /// The object that this request creates answers 404 to its first reads by id.
    NotFoundAfterCreate { reads: u32 },
    /// The first reads by id show the object as it was before this request, and so do lists meanwhile.
    StaleReads { reads: u32 },
    /// A 409 with this `code`, such as `GPU_CONCURRENCY_EXCEEDED`. A refused restart leaves its Pod stopped.
    PlanLimit { code: String },
    /// The Pods that this request boots stop without coming up, and its new workers turn `UNHEALTHY`.
    PodFails,
    /// The Pods that this request boots never come up, and its new workers stay `INITIALIZING`.
    PodHangs,
    /// The Pods that this request boots meet this fate.
    PodFate { fate: Fate },
    /// This read of a Pod has no `runtime` and no `ssh.direct`.
    RuntimeMissing,
    /// The page promises another, with the same cursor each time.
    RepeatCursor,
    /// The page is empty and promises another.
    EmptyPage,
    /// A 413 unless the list's `limit` is at most this.
    PageTooBig { limit: usize },
    /// The list leaves this object out.
    MissingFromList { id: String },
    /// Every record in the answer gains a field.
    UnknownFields,
    /// Every string under this key in the answer becomes a value that no enum has.
    UnknownEnumValue { field: String },
    /// GraphQL answers null, with no error, for fields of this name, such as `myself` or `billing`.
    GraphqlNull { field: String },
    /// The log stream ends cleanly after at most this many events.
    LogsClose { after: usize },
    /// The log stream's connection breaks after at most this many events.
    LogsBreak { after: usize },
}

/// When a failure is answered, relative to the request taking effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum When {
    /// The request never takes effect.
    Before,
    /// The request has taken effect.
    After,
    /// The request takes effect this long after the failure was answered.
    Late { ms: u32 },
}

impl Fault {
    /// For a fault that replaces the answer, when it does.
    pub(crate) fn failure(&self) -> Option<When> {
        match self {
            Self::Status { when, .. }
            | Self::Html { when, .. }
            | Self::EmptyError { when, .. }
            | Self::Drop { when } => Some(*when),
            Self::CutBody => Some(When::After),
            Self::RateLimited { .. }
            | Self::Redirect { .. }
            | Self::Echo { .. }
            | Self::Invalid { .. }
            | Self::NoCapacity
            | Self::NoPoolAccess
            | Self::LowBalance
            | Self::RejectedKey
            | Self::GraphqlError { .. } => Some(When::Before),
            _ => None,
        }
    }

    fn check(&self) -> Result<(), Problem> {
        match self {
            Self::Status { status, .. }
            | Self::Html { status, .. }
            | Self::EmptyError { status, .. }
            | Self::Echo { status }
                if !(200..600).contains(status) =>
            {
                Err(Problem::bad_request(format!("status {status} is not between 200 and 599")))
            }
            Self::Redirect { to } if to.parse::<axum::http::Uri>().is_err() => {
                Err(Problem::bad_request(format!("{to:?} is not a URL")))
            }
            _ => Ok(()),
        }
    }
}

/// A fault and the requests that meet it.
///
/// A request meets at most one fault that replaces its answer, so such rules take turns. Other faults add up.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    on: String,
    fault: Fault,
    #[serde(default)]
    skip: u32,
    #[serde(default = "once")]
    times: Option<u32>,
}

fn once() -> Option<u32> {
    Some(1)
}

impl Rule {
    /// The next request for a target meets the fault. A target is an `operationId`, a GraphQL root field,
    /// `graphql`, `rest` or `any`.
    pub fn on(target: &str, fault: Fault) -> Self {
        Self { on: target.into(), fault, skip: 0, times: once() }
    }

    /// Lets so many requests pass first.
    pub fn skip(self, skip: u32) -> Self {
        Self { skip, ..self }
    }

    /// Applies to so many requests.
    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }

    /// Applies until the faults are cleared.
    pub fn always(self) -> Self {
        Self { times: None, ..self }
    }
}

/// Faults drawn at random. The same seed and the same order of requests give the same faults.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chaos {
    pub seed: u64,
    /// The chance, from 0 to 1, that a request meets a fault.
    pub probability: f64,
    /// A target, as for a [`Rule`].
    pub on: String,
    /// What to draw from. The default is failures that pass by themselves.
    pub faults: Vec<Fault>,
}

impl Chaos {
    pub fn new(seed: u64, probability: f64) -> Self {
        Self { seed, probability, ..Self::default() }
    }
}

impl Default for Chaos {
    fn default() -> Self {
        let mut faults = vec![
            Fault::CutBody,
            Fault::RateLimited { retry_after: 1 },
            Fault::Latency { ms: 50 },
            Fault::NotFoundAfterCreate { reads: 2 },
            Fault::UnknownFields,
        ];
        for when in [When::Before, When::After, When::Late { ms: 50 }] {
            faults.extend([
                Fault::Status { status: 500, when },
                Fault::Html { status: 502, when },
                Fault::Drop { when },
            ]);
        }
        Self { seed: 0, probability: 0.1, on: "any".into(), faults }
    }
}

/// The rules and the random mode in force.
#[derive(Default)]
pub struct Faults {
    rules: Vec<Rule>,
    chaos: Option<(Chaos, fastrand::Rng)>,
}

impl Faults {
    pub fn add(&mut self, rule: Rule) -> Result<(), Problem> {
        check_target(&rule.on)?;
        rule.fault.check()?;
        self.rules.push(rule);
        Ok(())
    }

    pub fn set_chaos(&mut self, chaos: Chaos) -> Result<(), Problem> {
        check_target(&chaos.on)?;
        refuse_if!(!(0.0..=1.0).contains(&chaos.probability), "probability must be between 0 and 1");
        chaos.faults.iter().try_for_each(Fault::check)?;
        let random = fastrand::Rng::with_seed(chaos.seed);
        self.chaos = Some((chaos, random));
        Ok(())
    }

    /// The faults met by a request that goes by these target names.
    pub fn draw(&mut self, names: &[&str]) -> Vec<Fault> {
        let mut drawn = Vec::new();
        let fits = |drawn: &[Fault], fault: &Fault| {
            fault.failure().is_none() || drawn.iter().all(|drawn| drawn.failure().is_none())
        };
        for rule in self.rules.iter_mut().filter(|rule| names.contains(&rule.on.as_str())) {
            if rule.skip > 0 {
                rule.skip -= 1;
            } else if rule.times != Some(0) && fits(&drawn, &rule.fault) {
                rule.times = rule.times.map(|times| times - 1);
                drawn.push(rule.fault.clone());
            }
        }
        if let Some((chaos, random)) = &mut self.chaos
            && names.contains(&chaos.on.as_str())
            && random.f64() < chaos.probability
            && let Some(fault) = random.choice(&chaos.faults)
            && fits(&drawn, fault)
        {
            drawn.push(fault.clone());
        }
        drawn
    }
}

/// A mistyped target would make a test pass without its fault.
fn check_target(target: &str) -> Result<(), Problem> {
    let known = ["any", "rest", "graphql"].contains(&target)
        || contract::operation(target).is_some()
        || graphql::is_root_field(target);
    refuse_if!(!known, "{target:?} is not an operationId, a GraphQL root field, graphql, rest or any");
    Ok(())
}
