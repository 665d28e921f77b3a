//! The HTTP client: one retry loop for REST and GraphQL, which never repeats what may have taken effect.
//!
//! `pages` and `events` build on `client`, which sends a `request` with its `credentials` over the
//! `transport`, at the `pace` that the API allows, and gives an `answer` or an `error`.

mod answer;
mod client;
mod credentials;
mod error;
pub mod events;
mod graphql;
mod oauth;
mod outage;
mod pace;
mod pages;
mod redact;
mod refusal;
mod request;
mod stop;
mod transport;

pub use self::answer::Answer;
pub use self::client::{Client, Connection};
pub use self::credentials::{Credentials, Signature, Signer, Unsigned};
pub use self::error::{ApiError, Failure};
pub use self::oauth::TokenSource;
pub use self::pages::Pager;
pub use self::redact::redact;
pub use self::request::{Patience, Request};
pub use self::stop::Stop;
