//! A bounded read of a server-sent event stream that may never end.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use reqwest::Response;
use reqwest::header::CONTENT_TYPE;
use sse_stream::{Sse, SseByteStream};
use tokio::time::{Instant, timeout_at};

use super::client::Client;
use super::error::{ApiError, Failure};
use super::request::Request;

const EVENT_STREAM: &str = "text/event-stream";

pub struct Bounds {
    pub count: usize,
    /// Timed only after the first event, since history may take a moment to start.
    pub idle: Duration,
    pub total: Duration,
}

pub enum Ending {
    Complete,
    TimedOut,
    Broken(ApiError),
}

impl Client {
    /// The events that have data, and why the read ended.
    pub async fn events(&self, mut request: Request, bounds: Bounds) -> Result<(Vec<Sse>, Ending), ApiError> {
        request.accept = EVENT_STREAM;
        let deadline = Instant::now() + bounds.total;
        let unclear = |text: &str| self.error(&request, Failure::Unclear, text);
        let accept = |response: Response| async {
            let kind = response.headers().get(CONTENT_TYPE);
            let is_stream = kind.is_some_and(|kind| kind.as_bytes().starts_with(EVENT_STREAM.as_bytes()));
            is_stream.then_some(response).ok_or_else(|| unclear("The answer is not an event stream."))
        };
        let opened = timeout_at(deadline, self.exchange(&request, None, accept)).await;
        let response =
            opened.map_err(|_| unclear(&format!("No answer came within {:?}.", bounds.total)))??;

        let chunks = stream::try_unfold(response, |mut response| async {
            Ok::<_, reqwest::Error>(response.chunk().await?.map(|chunk| (chunk, response)))
        });
        // The blank line delivers a last event that lacks its own.
        let chunks = chunks.chain(stream::iter([Ok("\n\n".into())]));
        let mut stream = std::pin::pin!(SseByteStream::new(chunks));
        let (mut events, mut quiet) = (Vec::new(), deadline);
        let ending = loop {
            if events.len() >= bounds.count {
                break Ending::Complete;
            }
            match self.stop.or_stopped(timeout_at(quiet, stream.next())).await {
                None => return Err(self.error(&request, Failure::Stopped, "Terraform was interrupted.")),
                Some(Err(_)) if quiet < deadline => break Ending::Complete,
                Some(Err(_)) => break Ending::TimedOut,
                Some(Ok(None)) => break Ending::Complete,
                Some(Ok(Some(Err(error)))) => {
                    break Ending::Broken(unclear(&format!("The stream broke: {error}")));
                }
                Some(Ok(Some(Ok(event)))) if event.data.as_ref().is_some_and(|data| !data.is_empty()) => {
                    events.push(event);
                    quiet = deadline.min(Instant::now() + bounds.idle);
                }
                Some(Ok(Some(Ok(_)))) => {}
            }
            // A stream that always has an event ready would never let the timer fire.
            if Instant::now() >= deadline {
                break Ending::TimedOut;
            }
        };
        match ending {
            Ending::Broken(error) if events.is_empty() => Err(error),
            ending => Ok((events, ending)),
        }
    }
}
