//! What a generated provider runs on.
//!
//! Generated code only declares a [`model::Provider`]. [`serve`] speaks Terraform's plugin protocol, one
//! [`engine`] plans and applies every type, and each feature is a [`behaviour`] that the engine asks. A
//! provider's crate can add behaviours of its own through [`Extensions`].
//!
//! Each module uses only those after it: `plugin`, `behaviour`, `engine`, `remote`, `session`, `validate`,
//! `words`, `mapping`, `http`, `diagnostic`.

pub mod behaviour;
mod diagnostic;
pub mod engine;
pub mod http;
pub mod mapping;
mod plugin;
#[cfg(test)]
mod properties;
pub mod remote;
pub mod session;
mod validate;
pub mod words;

use std::sync::Arc;

pub use async_trait::async_trait;
pub use behaviour::{Extensions, Hook, HookCall, HookTable};
pub use diagnostic::{Diagnostic, Result};
pub use engine::window::TimeWindow;
pub use http::ApiError;
pub use plugin::{refuse, serve};
pub use tfsmith_model as model;
use tfsmith_model::{Provider, Value};

/// Reads one data source without Terraform. Settings that are not given come from the environment.
pub fn read_data_source(
    provider: &'static Provider,
    extensions: impl Into<Extensions>,
    settings: Value,
    type_name: &str,
    config: Value,
) -> Result<Value> {
    let source = provider.data_source(type_name).ok_or_else(|| Diagnostic::unknown_type(type_name))?;
    let behaviours = engine::Behaviours::from(extensions.into());
    let session =
        Arc::new(session::Session::new(provider, &settings, behaviours.signer(), http::Stop::default())?);
    let executor = executor().map_err(|error| Diagnostic::error("Can't start", error.to_string()))?;
    executor.block_on(engine::data::read(&behaviours, &session, source, &config, &mut Vec::new()))
}

/// One thread is enough, since a provider mostly waits, and it starts faster than a pool.
fn executor() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}
