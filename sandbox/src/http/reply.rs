//! What goes on the wire: answers, log streams, and the broken forms of both.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::response::Response;
use futures_util::{Stream, StreamExt, stream};
use serde_json::{Value, json};

use super::pause;
use crate::api::logs::{Line, Reader};
use crate::api::{Answer, placement};
use crate::faults::Fault;
use crate::problem::Problem;
use crate::quota::Headers;
use crate::world::{Request, Shared};

pub struct Reply {
    status: u16,
    pub headers: Headers,
    content: Content,
}

enum Content {
    Whole(Vec<u8>),
    /// These bytes, and then the connection breaks.
    Broken(Vec<u8>),
    /// The connection breaks before the status line.
    Dropped,
    Endless(Reader),
    /// A log's history up to so many events, ending in a break or not.
    Finite {
        reader: Reader,
        events: usize,
        breaks: bool,
    },
}

impl Reply {
    /// The handler's outcome, as bent by the faults that don't replace it.
    pub fn new(outcome: Result<Answer, Problem>, faults: &[Fault]) -> Self {
        match outcome {
            Err(problem) => problem.into(),
            Ok(Answer::Json(status, Value::Null)) => Self::empty(status),
            Ok(Answer::Json(status, mut body)) => {
                faults.iter().for_each(|fault| distort(&mut body, fault));
                Self::typed(status, "application/json", whole(&body))
            }
            Ok(Answer::Markdown(text)) => {
                Self::typed(200, "text/markdown; charset=utf-8", Content::Whole(text.into()))
            }
            Ok(Answer::Logs(reader)) => {
                let end = faults.iter().find_map(|fault| match *fault {
                    Fault::LogsClose { after } => Some((after, false)),
                    Fault::LogsBreak { after } => Some((after, true)),
                    _ => None,
                });
                let content = match end {
                    Some((events, breaks)) => Content::Finite { reader, events, breaks },
                    None => Content::Endless(reader),
                };
                Self::typed(200, "text/event-stream", content)
            }
        }
    }

    /// What a fault answers instead of the handler. `real` is the handler's reply, if it has run.
    pub fn failure(fault: &Fault, request: &Request, key: &str, real: Option<Self>) -> Self {
        let body = request.body.as_ref().unwrap_or(&Value::Null);
        let graphql_error = |status, message: &str| {
            Self::typed(
                status,
                "application/json",
                whole(&json!({"errors": [{"message": message}], "data": null})),
            )
        };
        match (fault, real) {
            (Fault::Status { status, .. }, _) => Problem::new(*status, "upstream request failed").into(),
            (Fault::Html { status, .. }, _) => {
                let title = format!("{status} {}", Problem::new(*status, "").title());
                let page = format!(
                    "<html>\r\n<head><title>{title}</title></head>\r\n<body>{title}</body>\r\n</html>"
                );
                Self::typed(*status, "text/html", Content::Whole(page.into()))
            }
            (Fault::EmptyError { status, .. }, _) => Self::empty(*status),
            (Fault::CutBody, Some(Self { status, mut headers, content: Content::Whole(mut bytes) }))
                if !bytes.is_empty() =>
            {
                headers.push(("content-length", bytes.len().to_string()));
                bytes.truncate(bytes.len() / 2);
                Self { status, headers, content: Content::Broken(bytes) }
            }
            (Fault::RateLimited { retry_after }, _) => {
                let refusal = Self::from(Problem::new(429, "rate limit exceeded for the minute window"));
                refusal.with("retry-after", retry_after.to_string())
            }
            (Fault::Redirect { to }, _) => Self::empty(307).with("location", to.clone()),
            (Fault::Echo { status }, _) => {
                let echo = format!("rejected request with Authorization: Bearer {key} and body {body}");
                if request.operation() == "graphql" {
                    return graphql_error(*status, &echo);
                }
                Problem { errors: vec![format!("$: {echo}")], ..Problem::new(*status, echo) }.into()
            }
            (Fault::Invalid { errors }, _) => Problem::invalid(errors.clone()).into(),
            (Fault::NoCapacity, _) if request.operation() == "podAction" => placement::host_is_full().into(),
            (Fault::NoCapacity, _) => placement::no_capacity().into(),
            (Fault::NoPoolAccess, _) => {
                Problem::new(403, "your account has no access to this GPU pool").into()
            }
            (Fault::LowBalance, _) => {
                Problem::new(402, "your account balance is too low to rent this").into()
            }
            (Fault::RejectedKey, _) => Problem::new(401, "missing or invalid API key").into(),
            (Fault::GraphqlError { message }, _) => graphql_error(200, message),
            // A drop, or a cut in an answer that has no body to cut.
            _ => Self { content: Content::Dropped, ..Self::empty(200) },
        }
    }

    fn empty(status: u16) -> Self {
        Self { status, headers: Headers::new(), content: Content::Whole(Vec::new()) }
    }

    fn typed(status: u16, content_type: &str, content: Content) -> Self {
        Self { content, ..Self::empty(status) }.with("content-type", content_type.into())
    }

    fn with(mut self, name: &'static str, value: String) -> Self {
        self.headers.push((name, value));
        self
    }

    /// The status that the client gets to see.
    pub fn status(&self) -> Option<u16> {
        (!matches!(self.content, Content::Dropped)).then_some(self.status)
    }

    pub fn into_response(self, shared: &Arc<Shared>) -> Response {
        let body = match self.content {
            Content::Whole(bytes) => bytes.into(),
            Content::Broken(bytes) => broken(bytes),
            // The server gives up on a body that fails at once before it has flushed the head.
            Content::Dropped => Body::from_stream(stream::iter([reset()])),
            Content::Endless(reader) => Body::from_stream(follow(reader, Arc::clone(shared))),
            Content::Finite { mut reader, events, breaks } => {
                let history: String =
                    shared.world().read_log(&mut reader).iter().take(events).map(Line::event).collect();
                if breaks { broken(history.into()) } else { history.into() }
            }
        };
        let head = Response::builder().status(self.status);
        let head = self.headers.into_iter().fold(head, |head, (name, value)| head.header(name, value));
        head.body(body).expect("a fault's status and URL are checked when it is added")
    }
}

impl From<Problem> for Reply {
    fn from(problem: Problem) -> Self {
        Self::typed(problem.status, "application/problem+json", whole(&problem.body()))
    }
}

fn whole(body: &Value) -> Content {
    Content::Whole(body.to_string().into())
}

fn reset() -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::ConnectionReset.into())
}

fn broken(bytes: Vec<u8>) -> Body {
    let after_flush = async {
        pause(20).await;
        reset()
    };
    Body::from_stream(stream::iter([Ok(bytes)]).chain(stream::once(after_flush)))
}

/// History in one burst, then each new line, for ever.
fn follow(reader: Reader, shared: Arc<Shared>) -> impl Stream<Item = io::Result<String>> {
    let appended = shared.log_appended.subscribe();
    stream::unfold((reader, shared, appended), |(mut reader, shared, mut appended)| async {
        loop {
            let events: String = shared.world().read_log(&mut reader).iter().map(Line::event).collect();
            if !events.is_empty() {
                return Some((Ok(events), (reader, shared, appended)));
            }
            appended.changed().await.ok()?;
        }
    })
}

/// Makes an answer look as if it came from a later version of the API.
fn distort(value: &mut Value, fault: &Fault) {
    /// Maps whose keys are data, so that a new key would be a change and not a new field.
    const MAPS: [&str; 3] = ["env", "byStatus", "config"];
    if !matches!(fault, Fault::UnknownFields | Fault::UnknownEnumValue { .. }) {
        return;
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| distort(item, fault)),
        Value::Object(fields) => {
            for (name, value) in fields.iter_mut().filter(|(name, _)| !MAPS.contains(&name.as_str())) {
                distort(value, fault);
                if matches!(fault, Fault::UnknownEnumValue { field } if field == name) {
                    rename_strings(value);
                }
            }
            if *fault == Fault::UnknownFields {
                fields.insert("addedLater".into(), json!({"values": [1, "two", null]}));
            }
        }
        _ => {}
    }
}

fn rename_strings(value: &mut Value) {
    match value {
        Value::String(text) => *text = "ADDED_LATER".into(),
        Value::Array(items) => items.iter_mut().for_each(rename_strings),
        _ => {}
    }
}
