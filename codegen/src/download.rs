//! Documents that a URL names.
//!
//! The program supplies the HTTP client, so that one that only generates from files compiles no TLS.

use std::error::Error;
use std::io::Read;
use std::sync::OnceLock;

use fluent_uri::{Uri, UriRef};
use tfsmith_document::{MAX_BYTES, Problem, Source};

/// Gives the body at a URL, or fails if the server does.
pub type Client = fn(&str) -> Result<Box<dyn Read>, Box<dyn Error>>;

static CLIENT: OnceLock<Client> = OnceLock::new();

/// Lets every command take a URL, from now on.
pub fn enable(client: Client) {
    CLIENT.get_or_init(|| client);
}

pub(crate) fn fetch(url: &str) -> Result<Source, Problem> {
    let download = || -> Result<Vec<u8>, Box<dyn Error>> {
        let client = CLIENT.get().ok_or("this program has no HTTP client")?;
        let mut bytes = Vec::new();
        // One byte past the limit is enough for the size check to refuse it.
        client(url)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = download().map_err(|error| {
        let causes: Vec<_> =
            std::iter::successors(Some(&*error), |&it| it.source()).map(ToString::to_string).collect();
        Problem::new(url, format!("can't be downloaded: {}", causes.join(": ")))
    })?;
    Source::from_bytes(url, &bytes)
}

/// Where `reference`, such as `/api/v1`, leads from `url`.
pub(crate) fn resolve(url: &str, reference: &str) -> Option<String> {
    let base = Uri::parse(url).ok()?;
    Some(UriRef::parse(reference).ok()?.resolve_against(&base.strip_fragment()).ok()?.into_string())
}
