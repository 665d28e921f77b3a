//! Jobs that writes answer with.

use super::call::Call;
use super::condition::Condition;
use super::value::{At, Text};

keys! {
    pub struct Jobs {
        /// The operation that reads a job by its id.
        pub read: At<Call>,
        /// A condition on the job under which it has succeeded.
        pub until: Condition,
        /// A condition on the job under which it has failed.
        pub fail: Option<Condition>,
        /// The field of the job that says why it failed.
        pub message: Option<Text>,
        /// The field of the job with the key of the object that it made, for a create that answers only with a job.
        ///
        /// ```yaml
        /// operations: { create: forgeGear }
        ///
        /// # provider.yaml
        /// jobs: { read: getTask, until: { state: done }, creates: gearId }
        /// ```
        pub creates: Option<Text>,
        /// The field with a job's id, in answers that don't hold the job itself.
        ///
        /// ```yaml
        /// # provider.yaml
        /// jobs: { read: getTask, until: { state: done }, named_by: taskId }
        ///
        /// # actions/gear_polish.yaml
        /// operations: { invoke: polishGear }
        /// ```
        pub named_by: Option<Text>,
    }
}
