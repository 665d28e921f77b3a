//! What the engine hands to a behaviour at each step.

mod apply;
mod comparison;
mod likeness;
mod plan;
mod private;
mod reading;
mod verb;
mod watch;

pub use apply::{Apply, Edit, Field, Refusal, Stage, UpdateNews, timeout};
pub use comparison::{Change, Comparison, Decision, Intent, Step, comes_from_api, fill_object};
pub use likeness::Likeness;
pub use plan::Plan;
pub use private::{Names, Private, Slot};
pub use reading::{DataReading, Occasion, Reading};
pub use verb::Verb;
pub use watch::{Verdict, Watch};
