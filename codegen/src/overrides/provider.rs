//! `provider.yaml`.

use super::attribute::Attribute;
use super::auth::Auth;
use super::call::Call;
use super::errors::Errors;
use super::history::ProviderPast;
use super::job::Jobs;
use super::locations::Locations;
use super::paging::Paging;
use super::rule::Rule;
use super::value::{At, Expected, Prose, Table, Text};

keys! {
    /// # The provider
    pub struct Provider {
        /// The prefix of every type.
        ///
        /// ```yaml
        /// # provider.yaml
        /// name: acme
        /// ```
        pub name: Expected<Text>,
        /// The address `NAMESPACE/NAME`, as in `required_providers`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// source: acme/acme
        /// ```
        pub source: Expected<Text>,
        /// The version of the provider.
        ///
        /// ```yaml
        /// # provider.yaml
        /// version: 1.2.0
        /// ```
        pub version: Expected<Text>,
        /// The first paragraph of the docs.
        ///
        /// ```yaml
        /// # provider.yaml
        /// description: Manages Acme's gears.
        /// ```
        pub description: Option<Prose>,
        /// The environment variable of a setting, if not `NAME_SETTING`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// environment: { api_key: ACME_TOKEN }
        /// ```
        pub environment: Table<Text>,
        /// More settings, as attributes with `type` and `local`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// settings:
        ///   plant: { type: string, local: true, description: Where gears are made. }
        /// ```
        pub settings: Table<At<Attribute>>,
        /// [Rules](#rules) on the settings, which are checked again once the environment is read.
        ///
        /// ```yaml
        /// # provider.yaml
        /// rules:
        ///   - refuse: { base_url: { pattern: "/v1/?$" } }
        /// ```
        pub rules: Vec<At<Rule>>,
        /// The operations that the provider's own behaviours call. Each gets a module in the generated `hooks`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// uses: [getGearWear]
        /// ```
        pub uses: Vec<At<Call>>,
        /// The operations that the provider does without, each with the reason, which a guide shows. With this key,
        /// `generate` notes any operation that is neither used nor here.
        ///
        /// ```yaml
        /// # provider.yaml
        /// left_out:
        ///   orderGear: An order takes weeks.
        /// ```
        pub left_out: Table<At<Prose>>,
        .._locations: Locations,
        ..api: Api,
        ..past: ProviderPast,
    }

    /// # Talking to the API
    pub struct Api {
        /// The default URL, if not the document's first server.
        ///
        /// ```yaml
        /// # provider.yaml
        /// base_url: https://eu.api.example.com
        /// ```
        pub base_url: Option<At<&'static str>>,
        /// `bearer`, `basic`, `signed`, `none` or a map, if not the document's security scheme.
        ///
        /// ```yaml
        /// # provider.yaml
        /// auth: { header: X-Api-Key }
        /// ```
        pub auth: Option<Auth>,
        /// Where GraphQL is under the base URL. Required with `graphql.yaml`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// graphql_path: /graphql
        ///
        /// # graphql.yaml
        /// viewer: { query: viewer, returns: { email: string } }
        ///
        /// # data-sources/viewer.yaml
        /// operations: { read: viewer }
        /// ```
        pub graphql_path: Option<Text>,
        /// Names by which lists are paged, which are tried before the usual ones.
        ///
        /// ```yaml
        /// # provider.yaml
        /// paging: { cursor: mark, limit: batch, next: resume, more: truncated }
        ///
        /// # data-sources/shafts.yaml
        /// operations: { list: listShafts }
        /// ```
        pub paging: Option<At<Paging>>,
        /// How to follow a job. Every write whose answer is or holds a job, or is a 202 that points at one, then
        /// waits for it.
        ///
        /// ```yaml
        /// # provider.yaml
        /// jobs: { read: getTask, until: { state: done }, fail: { state: broken }, message: reason }
        ///
        /// # actions/gear_forge.yaml
        /// operations: { invoke: forgeGear }
        /// ```
        pub jobs: Option<At<Jobs>>,
        /// How to read the API's errors.
        ///
        /// ```yaml
        /// # provider.yaml
        /// errors:
        ///   own: { error.code: present }
        ///   detail: error.message
        ///   list: error.faults
        /// ```
        pub errors: Option<Errors>,
        /// By name, lists of valid values, which attributes name with `catalog`.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { catalog: metals }
        ///
        /// # provider.yaml
        /// catalogs:
        ///   metals: { noun: metal, list: listMetals, value: id, labels: [name] }
        /// ```
        pub catalogs: Table<At<Catalog>>,
    }

    pub struct Catalog {
        /// What an error calls one entry.
        pub noun: &'static str,
        /// The operation that lists the entries.
        pub list: At<Call>,
        /// The field of an entry that holds the value.
        pub value: Text,
        /// Fields with other names that people know an entry by, for suggestions.
        pub labels: Vec<Text>,
    }
}
