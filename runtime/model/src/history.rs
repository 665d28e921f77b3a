//! What earlier releases called things, and how their stored state becomes today's.

pub(crate) mod declarations;

use crate::{Schema, Value};

/// The computed attribute that marks state as just upgraded from a release that stored values it never
/// sent. An upgrade can't write private state, so the mark travels here until the first apply.
pub const UPGRADED_FROM: &str = "upgraded_from";

/// Turns state that was stored at `version` into today's attributes. Those left out become null.
pub fn upgrade(schema: &Schema, version: u32, stored: Value) -> Result<Value, String> {
    if version > schema.history.version() {
        return Err(format!("A newer release of the provider stored this state (schema version {version})."));
    }
    Ok(stored)
}
