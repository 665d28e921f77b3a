//! A type's past, as the overrides declare it.

record! {
    pub struct History {
        /// How often the shape of its state has changed since the first release.
        pub revisions: u32,
        /// Former type names that are still served, each with its deprecation message.
        pub aliases: &'static [(&'static str, &'static str)],
        /// The attributes by which to find an object whose stored key is null, the most telling first.
        pub find_by: &'static [&'static str],
    }
}

impl History {
    /// The schema version. It starts at 1, since Terraform strips the attributes of a version 0 state
    /// before a provider that is also at version 0 can see them.
    pub fn version(&self) -> u32 {
        self.revisions + 1
    }
}
