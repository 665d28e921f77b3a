//! Data sources: one object, a list, or a stream of events.

use super::attribute::Attribute;
use super::call::Call;
use super::condition::Condition;
use super::filter::Filter;
use super::graphql::Shape;
use super::history::DataSourcePast;
use super::shared::Shared;
use super::value::{At, Table, Text};

keys! {
    /// # Data sources
    ///
    /// A file in `ephemeral-resources/` takes the same keys, but no history. Terraform stores nothing of what it reads.
    pub struct DataSource {
        /// The [call](#calls) for each role. With both, it is one object that can also be found by `name`.
        ///
        /// ```yaml
        /// # data-sources/gear.yaml
        /// operations: { read: getGear, list: listGears }
        /// ```
        pub operations: At<DataSourceOperations>,
        /// The name of the list attribute. `attributes`, `ignore` and `flatten` describe one of its items.
        ///
        /// ```yaml
        /// # data-sources/gears.yaml
        /// operations: { list: listGears }
        /// as: found
        /// ```
        pub r#as: Option<Text>,
        /// Like `attributes`, for the parameters.
        ///
        /// ```yaml
        /// # data-sources/gears.yaml
        /// operations: { list: listGears }
        /// arguments:
        ///   search: { api: q }
        /// ```
        pub arguments: Table<At<Attribute>>,
        /// Like `ignore`, for the parameters.
        ///
        /// ```yaml
        /// # data-sources/gears.yaml
        /// operations: { list: listGears }
        /// ignore_arguments:
        ///   q: The API ignores it.
        /// ```
        pub ignore_arguments: Table<Text>,
        /// A condition on the API's object under which it counts as not found.
        ///
        /// ```yaml
        /// # data-sources/gear.yaml
        /// operations: { read: getGear }
        /// gone_when: { status: SCRAPPED }
        /// ```
        pub gone_when: Option<Condition>,
        /// By name, more arguments, each of which keeps only the listed objects that match.
        ///
        /// ```yaml
        /// # data-sources/gears.yaml
        /// operations: { list: listGears }
        /// filters: { status: status }
        /// ```
        pub filters: Table<At<Filter>>,
        /// Two parameters that the API takes only as a pair, so that a missing one is worked out.
        ///
        /// ```yaml
        /// # data-sources/usage.yaml
        /// operations: { read: getUsage }
        /// window: { start: startTime, end: endTime, days: 30 }
        /// ```
        pub window: Option<Window>,
        /// Reads server-sent events, which become the fields `events` and `lastId`. Required for such an operation.
        ///
        /// ```yaml
        /// # data-sources/gear_logs.yaml
        /// operations: { read: getGearLogs }
        /// stream:
        ///   event: { time: string, line: string }
        ///   text: line
        ///   limit: tail
        ///   unlimited_when: { tail: 0 }
        ///   idle: idle_seconds
        ///   deadline: read_seconds
        /// arguments:
        ///   idle_seconds: { type: number, local: true, default: 2 }
        ///   read_seconds: { type: number, local: true, default: 10 }
        /// ```
        pub stream: Option<Stream>,
        /// The hook that amends what was read.
        ///
        /// ```yaml
        /// # data-sources/gear.yaml
        /// operations: { read: getGear }
        /// hook: add_wear
        /// ```
        pub hook: Option<Text>,
        ..shared: Shared,
        ..past: DataSourcePast,
    }

    pub struct DataSourceOperations {
        /// Reads one object.
        pub read: Option<At<Call>>,
        /// Reads a list of them.
        pub list: Option<At<Call>>,
    }

    pub struct Window {
        /// The parameter for the start. A missing start is `days` before the end.
        pub start: Text,
        /// The parameter for the end. A missing end is now.
        pub end: Text,
        /// The length of a window whose start is missing.
        pub days: u32,
    }

    pub struct Stream {
        /// The [shape](#graphql) of one event.
        pub event: Shape,
        /// The field of an event that holds data that isn't JSON.
        pub text: Text,
        /// The argument that says how many events to expect.
        pub limit: Text,
        /// A condition on the arguments that lifts the limit.
        pub unlimited_when: Option<Condition>,
        /// The argument with the seconds of silence that end the read.
        pub idle: Text,
        /// The argument with the seconds after which the read ends.
        pub deadline: Text,
    }
}
