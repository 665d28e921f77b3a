//! Takes a provider's examples through real Terraform against a server.
//!
//! ```text
//! case (which types) -> configuration (their examples, renamed) -> trial (the steps, and cleaning up) -> report
//! ```

mod case;
mod change;
mod configuration;
mod interrupt;
mod names;
mod report;
mod run;
mod suite;
mod trial;

pub use case::Case;
pub use interrupt::Interrupt;
pub use names::Names;
pub use report::{Outcome, Report, Row, Step};
pub use suite::Suite;
