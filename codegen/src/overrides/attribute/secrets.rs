//! Keeping values out of plans, state and errors.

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
        /// Adds `NAME_wo`, which is never stored, and `NAME_wo_version`, which sends it again.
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
