//! One try at a Pod's port. A Pod runs anybody's code, so a probe shares nothing with the API's client: it has no
//! key to send, and follows no redirect.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use reqwest::{Client, StatusCode, redirect};
use tokio::net::TcpStream;

const TIMEOUT: Duration = Duration::from_secs(10);

pub enum Probe {
    /// Succeeds on a status from 200 to 399.
    Get(String),
    Connect(SocketAddr),
}

impl Probe {
    /// An error completes a sentence that begins with the probe.
    pub async fn send(&self) -> Result<(), String> {
        let outcome = async {
            match self {
                Self::Get(url) => match status(url).await.map_err(|error| failed(&error))? {
                    status if status.is_success() || status.is_redirection() => Ok(()),
                    status => Err(format!("answered {status}")),
                },
                Self::Connect(address) => {
                    TcpStream::connect(address).await.map(drop).map_err(|error| failed(&error))
                }
            }
        };
        let silence = |_| Err(format!("got no answer in {TIMEOUT:?}"));
        tokio::time::timeout(TIMEOUT, outcome).await.unwrap_or_else(silence)
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Get(url) => write!(formatter, "GET {url}"),
            Self::Connect(address) => write!(formatter, "a connection to {address}"),
        }
    }
}

async fn status(url: &str) -> reqwest::Result<StatusCode> {
    let mut client = Client::builder().user_agent(env!("CARGO_PKG_NAME")).redirect(redirect::Policy::none());
    if url.starts_with("http:") {
        // Like a TCP probe it goes straight to its address, and it has no use for the trust store.
        client = client.no_proxy().tls_certs_only([]);
    }
    Ok(client.build()?.get(url).send().await?.status())
}

/// Only the innermost error names the cause.
fn failed(error: &dyn std::error::Error) -> String {
    let cause = std::iter::successors(Some(error), |error| error.source()).last();
    format!("failed: {}", cause.unwrap_or(error))
}
