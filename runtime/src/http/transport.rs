//! Connections: whom they trust, and which redirects they follow.

use std::sync::OnceLock;
use std::time::Duration;

use reqwest::{Certificate, StatusCode, Url, redirect};

const MOST_REDIRECTS: usize = 5;

pub struct Transport {
    user_agent: String,
    connect_timeout: Duration,
    /// Trusted beside the system's own authorities.
    authorities: Vec<Certificate>,
    /// Each is built on first use: loading the trust store costs more than a small plan.
    secure: OnceLock<Result<reqwest::Client, String>>,
    plain: OnceLock<Result<reqwest::Client, String>>,
}

impl Transport {
    pub fn new(user_agent: String, connect_timeout: Duration, authorities: Vec<Certificate>) -> Self {
        Self { user_agent, connect_timeout, authorities, secure: OnceLock::new(), plain: OnceLock::new() }
    }

    pub fn client_for(&self, url: &Url) -> Result<&reqwest::Client, String> {
        let builder = || {
            reqwest::Client::builder()
                .user_agent(&self.user_agent)
                .redirect(redirect::Policy::custom(follow_within_origin))
                // It would repeat a key that is in the query.
                .referer(false)
                .connect_timeout(self.connect_timeout)
        };
        let build = |builder: reqwest::ClientBuilder| builder.build().map_err(|error| causes(&error));
        let client = if url.scheme() == "http" {
            // A proxy could read the key.
            self.plain.get_or_init(|| build(builder().no_proxy().tls_certs_only([])))
        } else {
            self.secure.get_or_init(|| build(builder().tls_certs_merge(self.authorities.clone())))
        };
        client.as_ref().map_err(String::clone)
    }
}

/// Other redirects would carry the key elsewhere, or turn a write into a GET.
fn follow_within_origin(attempt: redirect::Attempt) -> redirect::Action {
    let keeps_method =
        matches!(attempt.status(), StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT);
    let same_origin = attempt.previous().iter().all(|url| url.origin() == attempt.url().origin());
    if keeps_method && same_origin && attempt.previous().len() < MOST_REDIRECTS {
        attempt.follow()
    } else {
        attempt.stop()
    }
}

/// An error with all that led to it, since reqwest's own message says only "error sending request".
pub fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
