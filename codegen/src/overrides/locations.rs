//! Where the other inputs are.

#![expect(dead_code, reason = "these say what to load, so they are used before the overrides are read")]

keys! {
    /// # The provider's files
    ///
    /// Paths are relative to `provider.yaml`.
    pub struct Locations {
        /// The OpenAPI document.
        ///
        /// ```yaml
        /// # provider.yaml
        /// spec: ../api.yaml
        /// ```
        pub spec: Option<&'static str>,
        /// An OpenAPI Overlay that corrects or extends the document.
        ///
        /// ```yaml
        /// # provider.yaml
        /// overlay: ../overlay.yaml
        /// ```
        pub overlay: Option<&'static str>,
        /// The folder of the examples that the docs show.
        ///
        /// ```yaml
        /// # provider.yaml
        /// examples: ../examples
        /// ```
        pub examples: Option<&'static str>,
        /// The folder of the guides, which are Markdown files that begin with `# Title`. A number before a file's name,
        /// as in `1-getting-started.md`, orders them and is dropped. A line `{{ example PATH… }}` becomes one code block
        /// with those files of the examples folder.
        ///
        /// ```yaml
        /// # provider.yaml
        /// guides: ../guides
        /// ```
        pub guides: Option<&'static str>,
        /// The URL that `pull` fetches the document from.
        ///
        /// ```yaml
        /// # provider.yaml
        /// published: https://api.example.com/openapi.json
        /// ```
        pub published: Option<&'static str>,
    }
}
