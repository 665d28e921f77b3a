//! What the parsers and their errors need of a source.

#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub name: &'a str,
    /// Without a byte-order mark.
    pub body: &'a str,
}
