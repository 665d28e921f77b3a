//! Work that goes on after a write has been answered.

use crate::{Condition, Operation};

record! {
    /// How the API's jobs are followed. An [`Operation`] says where its answer names any.
    pub struct Jobs {
        /// Its last path parameter takes the job's id. Any others are those of the write.
        pub read: &'static Operation,
        /// The pointer to the job in that operation's answer. The others start at the job.
        pub job: &'static str,
        pub until: Condition,
        pub fail: Option<Condition>,
        /// The pointer to why it failed.
        pub message: Option<&'static str>,
        /// The pointer to the key of the object that it made.
        pub creates: Option<&'static str>,
    }
}
