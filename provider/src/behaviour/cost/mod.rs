//! What Pods, clusters and endpoints cost by the hour, and the budget that bounds their sum.
//!
//! `demand` says what an object asks for, `price` what the catalog charges for that, and `estimate` shows the
//! result. `budget` adds it up in a `ledger`.

mod budget;
mod demand;
mod dollars;
mod estimate;
mod ledger;
mod price;

pub use budget::Budget;
pub use estimate::Estimates;
