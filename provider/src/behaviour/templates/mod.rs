//! Templates. The API copies a template's settings into a Pod or an endpoint once, and keeps no link.

mod copies;
mod following;
mod known;

pub use copies::Copies;
pub use following::Following;
pub use known::Templates;
