//! HCL as text: reading it, editing it, and laying out what was edited. It knows nothing of providers.

pub mod layout;
pub mod lines;
pub mod nodes;
pub mod patch;
pub mod source;
mod wrap;
