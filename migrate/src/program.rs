//! The programs that run a configuration.

use std::fmt;

use tfsmith_model::Release;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Program {
    #[default]
    Terraform,
    OpenTofu,
}

impl Program {
    /// Its first release in which a `moved` block may change a resource's type.
    pub fn first_to_move(self) -> Release {
        match self {
            Self::Terraform => (1, 8),
            Self::OpenTofu => (1, 10),
        }
    }
}

/// The name of its command.
impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Terraform => "terraform",
            Self::OpenTofu => "tofu",
        })
    }
}
