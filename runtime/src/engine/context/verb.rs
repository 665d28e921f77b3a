//! What is being done to an object.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verb {
    Create,
    Update,
    Delete,
    /// An action's call.
    Invoke,
}

impl Verb {
    /// Also the member of `timeouts` that bounds it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Update => "update",
            Self::Delete => "delete",
            Self::Invoke => "invoke",
        }
    }
}
