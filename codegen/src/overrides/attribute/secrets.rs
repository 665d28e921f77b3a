//! Keeping values out of plans, state and errors.

use crate::overrides::value::{At, Text};

keys! {
    /// # Secrets
    pub struct Secrets {
        /// Whether plans hide it, whatever the document says.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { sensitive: true }
        /// ```
        pub sensitive: Option<bool>,
        /// Adds `NAME_wo`, which is never stored, and `NAME_wo_version`, which sends it again. In a map, each such
        /// entry `KEY` is marked by an entry `TF_WRITE_ONLY_KEY`, so that no read of the object stores it.
        ///
        /// ```yaml
        /// attributes:
        ///   password: { write_only: true }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub write_only: bool,
        /// An error that quotes the API hides it, as it does sensitive values and maps. Plans still show it.
        ///
        /// ```yaml
        /// attributes:
        ///   script: { unquoted: true }
        /// ```
        #[needs(Argument)]
        pub unquoted: bool,
        /// Only the create's answer has it, so state keeps it when a read has nothing. That is inferred for a secret that
        /// the API makes.
        ///
        /// ```yaml
        /// attributes:
        ///   serial: { shown_once: true }
        /// ```
        #[needs(TopLevel, Resource)]
        pub shown_once: Option<At<bool>>,
        /// The pattern of what a read shows in its place, which then changes nothing. A sensitive value needs none for
        /// `***`, `sk_****9f2c` or `REDACTED`.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { mask: "^x+$" }
        /// ```
        #[needs(Resource, Strings)]
        pub mask: Option<Text>,
        /// Keys of a map that the API takes and never returns, so that state keeps them as configured.
        ///
        /// ```yaml
        /// attributes:
        ///   labels: { unread_keys: [secret] }
        /// ```
        #[needs(Resource, Map, Sent)]
        pub unread_keys: Vec<&'static str>,
        /// The API derives it from this argument, which may hold a secret, so it is null while that is configured.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { repeats: script }
        /// ```
        #[needs(TopLevel, Resource)]
        pub repeats: Option<Text>,
        /// Keys of a map that stay out of state unless they are configured.
        ///
        /// ```yaml
        /// attributes:
        ///   labels: { hidden_keys: [ADMIN_TOKEN] }
        /// ```
        #[needs(Map)]
        pub hidden_keys: Vec<&'static str>,
    }
}
