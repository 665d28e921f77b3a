//! What a generated provider runs on.
//!
//! Generated code only declares a [`model::Provider`]. [`serve`] speaks Terraform's plugin protocol
//! (`plugin`), one engine plans and applies every type (`engine`), and one client makes every request
//! (`http`), sharing what it has read through the `session`.

mod diagnostic;
mod engine;
mod hook;
mod http;
mod plugin;
mod session;

use std::sync::Arc;

pub use diagnostic::{Diagnostic, Result};
pub use engine::window::TimeWindow;
pub use hook::{Hook, HookCall, HookTable};
pub use http::{Answer, ApiError, Signer, Unsigned};
pub use plugin::{refuse, serve};
pub use tfsmith_model as model;
use tfsmith_model::{Provider, Value};

/// Reads one data source without Terraform. Settings that are not given come from the environment.
pub fn read_data_source(
    provider: &'static Provider,
    hooks: HookTable,
    settings: Value,
    type_name: &str,
    config: Value,
) -> Result<Value> {
    let source = provider.data_source(type_name).ok_or_else(|| Diagnostic::unknown_type(type_name))?;
    let session = Arc::new(session::Session::new(provider, hooks, &settings, http::Stop::default())?);
    let executor = executor().map_err(|error| Diagnostic::error("Can't start", error.to_string()))?;
    executor.block_on(engine::data::read(&session, source, &config, &mut Vec::new()))
}

/// One thread is enough, since a provider mostly waits, and it starts faster than a pool.
fn executor() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}
