//! Resources and actions.

use super::call::Call;
use super::condition::Condition;
use super::filter::Filter;
use super::history::ResourcePast;
use super::keep_trying::KeepTrying;
use super::shared::Shared;
use super::value::{At, Prose, Table, Text};
use super::wait::{ActionTimeouts, Wait, Waiting};

keys! {
    /// # Resources
    pub struct Resource {
        /// The [call](#calls) for each role. With neither `read` nor `list`, the resource only makes its call.
        ///
        /// ```yaml
        /// operations: { create: createGear, read: getGear, update: updateGear, delete: deleteGear, list: listGears }
        /// ```
        pub operations: At<ResourceOperations>,
        /// The attribute with the object's own key, if it is neither named like the path parameter nor `id`.
        ///
        /// ```yaml
        /// key: serial
        /// ```
        pub key: Option<Text>,
        /// The attribute that people know the object by, if not `name`. A create whose outcome is unclear is looked
        /// for by it.
        ///
        /// ```yaml
        /// label: note
        /// ```
        pub label: Option<Text>,
        /// A condition on the API's object under which it counts as deleted.
        ///
        /// ```yaml
        /// gone_when: { status: SCRAPPED }
        /// ```
        pub gone_when: Option<Condition>,
        /// Whether an update sends every field, since the API resets or refuses what it isn't sent. That is the default
        /// for a PUT.
        ///
        /// ```yaml
        /// send_all: true
        /// ```
        pub send_all: Option<At<bool>>,
        /// A delete is over only once a read no longer finds the object, as it always is after a 202.
        ///
        /// ```yaml
        /// await_delete: true
        /// ```
        pub await_delete: Option<At<bool>>,
        /// For an object that ends by turning into another, as an invitation does into a member. While that other one
        /// exists, the resource stays in state and is not made again.
        ///
        /// ```yaml
        /// becomes: { list: listMetals, field: name }
        /// ```
        pub becomes: Option<Becomes>,
        /// The list starts with the newest object, so a create reads only its start to know what existed before.
        ///
        /// ```yaml
        /// operations: { list: listGears }
        /// newest_first: true
        /// ```
        pub newest_first: Option<At<bool>>,
        /// The attribute whose change, as at a new start, makes a refresh take every `gauge` anew.
        ///
        /// ```yaml
        /// gauges_renewed_by: status
        /// attributes:
        ///   uptime_seconds: { gauge: true }
        /// ```
        pub gauges_renewed_by: Option<Text>,
        /// Fields that the list leaves empty, so that it isn't used for them.
        ///
        /// ```yaml
        /// operations: { list: listGears }
        /// list_omits: [uptimeSeconds]
        /// ```
        pub list_omits: Vec<Text>,
        /// By name, the arguments of its `list` block, each of which keeps only the objects that match.
        ///
        /// ```yaml
        /// operations: { list: listGears }
        /// filters: { status: status }
        /// ```
        pub filters: Table<At<Filter>>,
        /// Warns when a plan replaces the object.
        ///
        /// ```yaml
        /// data_loss:
        ///   when: { script: present }
        ///   message: What its script has recorded is deleted with it.
        /// ```
        pub data_loss: Option<DataLoss>,
        /// What changing a `disruptive` attribute does.
        ///
        /// ```yaml
        /// disruption: That stops the gear for a minute.
        /// attributes:
        ///   size: { disruptive: true }
        /// ```
        pub disruption: Option<At<Prose>>,
        /// Adds the argument `deletion_protection`, under which a plan that destroys or replaces the object fails.
        ///
        /// ```yaml
        /// deletion_protection: true
        /// ```
        pub deletion_protection: Option<At<bool>>,
        /// Adds an argument under which a refused create, with each of its `fallback` values, or a refused transition
        /// is sent again until its timeout. All that do so share half of the API's rate limit.
        ///
        /// ```yaml
        /// keep_trying: { argument: wait_for_stock, description: Waits for the metal., on: [lack_of_stock] }
        /// timeouts: { create: 1h }
        ///
        /// # provider.yaml
        /// errors:
        ///   hints:
        ///     lack_of_stock: { status: 409, contains: out of stock, advice: Try again later. }
        /// ```
        pub keep_trying: Option<KeepTrying>,
        ..shared: Shared,
        ..waiting: Waiting,
        ..past: ResourcePast,
    }

    pub struct ResourceOperations {
        /// Makes the object. Its parameters and fields are the arguments.
        pub create: At<Call>,
        /// Reads the object. One with no path parameter makes a singleton.
        pub read: Option<At<Call>>,
        /// Changes the object in place. Without it, every change replaces the object. Of several calls, the first that
        /// has a field takes it, and only those with a change are made, in order.
        ///
        /// ```yaml
        /// operations: { update: [updateGear, retemperGear] }
        /// ```
        pub update: Vec<At<Call>>,
        /// Deletes the object.
        pub delete: Option<At<Call>>,
        /// Lists the objects. Without `read`, the object is looked up in the list.
        pub list: Option<At<Call>>,
        /// What the waits poll, for a resource that only makes its call.
        ///
        /// ```yaml
        /// # resources/gear_start.yaml
        /// operations: { create: startGear, watch: getGear }
        /// wait: { until: { status: RUNNING } }
        /// timeouts: { create: 5m }
        /// ```
        pub watch: Option<At<Call>>,
    }

    pub struct Becomes {
        /// The operation that lists the other objects.
        pub list: At<Call>,
        /// The field of one of them that has the value of this resource's `label`, in any case.
        pub field: Text,
    }

    pub struct DataLoss {
        /// A condition on the attributes, without which nothing is lost.
        pub when: Option<Condition>,
        /// What is lost.
        pub message: Prose,
    }

    /// # Actions
    pub struct Action {
        /// The [call](#calls) for each role.
        ///
        /// ```yaml
        /// # actions/gear_start.yaml
        /// operations: { invoke: startGear, watch: getGear }
        /// wait: { until: { status: RUNNING } }
        /// timeouts: { invoke: 5m }
        /// ```
        pub operations: At<ActionOperations>,
        /// As [for a resource](#waiting).
        ///
        /// ```yaml
        /// # actions/gear_stop.yaml
        /// operations: { invoke: stopGear, watch: getGear }
        /// wait: { until: { status: STOPPED }, fail: { status: FAILED } }
        /// timeouts: { invoke: 5m }
        /// ```
        pub wait: Vec<At<Wait>>,
        /// Adds the argument `timeouts`, with this default. Required with `wait`.
        ///
        /// ```yaml
        /// # actions/gear_stop.yaml
        /// operations: { invoke: stopGear }
        /// timeouts: { invoke: 30s }
        /// ```
        pub timeouts: Option<ActionTimeouts>,
        /// As [for a resource](#resources).
        ///
        /// ```yaml
        /// # actions/gear_start.yaml
        /// operations: { invoke: startGear }
        /// keep_trying: { argument: wait_for_power, description: Waits for a free motor., on: [no_motor] }
        /// timeouts: { invoke: 1h }
        ///
        /// # provider.yaml
        /// errors:
        ///   hints:
        ///     no_motor: { status: 409, contains: no free motor, advice: Try again later. }
        /// ```
        pub keep_trying: Option<KeepTrying>,
        /// For a call that succeeds even when its work fails, how to read the answer.
        ///
        /// ```yaml
        /// # actions/gear_inspect.yaml
        /// operations: { invoke: getGear }
        /// outcome:
        ///   show: [note]
        ///   failures:
        ///     - { when: { status: FAILED }, message: The gear is broken. }
        /// ```
        pub outcome: Option<Outcome>,
        ..shared: Shared,
    }

    pub struct Outcome {
        /// The fields that the user is shown, unless they are empty.
        pub show: Vec<Text>,
        /// The first of these that applies fails the action.
        pub failures: Vec<At<Failure>>,
    }

    pub struct Failure {
        /// A condition on the answer.
        pub when: Condition,
        /// What went wrong.
        pub message: Prose,
    }

    pub struct ActionOperations {
        /// What the action does. Its parameters and fields are the arguments.
        pub invoke: At<Call>,
        /// What the waits poll.
        pub watch: Option<At<Call>>,
    }
}
