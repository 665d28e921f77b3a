//! API keys: the account that each acts for, and what it may do.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The account of every key that isn't declared, and the one that the controls act on.
pub const MAIN_ACCOUNT: &str = "user_sandbox";

/// A declared API key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ApiKey {
    pub key: String,
    /// The id of its account. An account is empty until it is first used.
    pub account: String,
    /// Such as `pods:read`. `None` is every scope.
    pub scopes: Option<Vec<String>>,
}

impl ApiKey {
    /// A key with every scope.
    pub fn new(key: &str, account: &str) -> Self {
        Self { key: key.into(), account: account.into(), scopes: None }
    }

    /// The same key with these scopes alone.
    pub fn scoped(self, scopes: &[&str]) -> Self {
        Self { scopes: Some(scopes.iter().map(|&scope| scope.into()).collect()), ..self }
    }

    /// Writing a family doesn't include reading it.
    pub(crate) fn has_scope(&self, scope: &str) -> bool {
        self.scopes.as_ref().is_none_or(|scopes| scopes.iter().any(|held| held == scope))
    }
}

impl FromStr for ApiKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split('/').collect::<Vec<_>>()[..] {
            [key, account] => Ok(Self::new(key, account)),
            [key, account, scopes] => {
                Ok(Self::new(key, account).scoped(&scopes.split(',').collect::<Vec<_>>()))
            }
            _ => Err("expected KEY/ACCOUNT or KEY/ACCOUNT/SCOPES, such as k1/team/pods:read,pods:write"),
        }
    }
}
