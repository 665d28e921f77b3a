//! The provider as a whole.

use crate::{Api, DataSource, Resource, Schema};

/// The settings that the runtime itself understands.
pub mod setting {
    pub const API_KEY: &str = "api_key";
    pub const API_SECRET: &str = "api_secret";
    pub const USERNAME: &str = "username";
    pub const PASSWORD: &str = "password";
    pub const CLIENT_ID: &str = "client_id";
    pub const CLIENT_SECRET: &str = "client_secret";
    pub const SCOPES: &str = "scopes";
    pub const TOKEN_URL: &str = "token_url";
    pub const ALLOW_PLAIN_HTTP: &str = "allow_plain_http";
    pub const CA_CERTIFICATE: &str = "ca_certificate";
    pub const BASE_URL: &str = "base_url";
    pub const GRAPHQL_URL: &str = "graphql_url";
    pub const REQUEST_TIMEOUT: &str = "request_timeout";
    pub const MAX_RETRIES: &str = "max_retries";
    pub const LIVE_ATTRIBUTES: &str = "live_attributes";
    pub const ACCEPT_UPGRADE_CHANGES: &str = "accept_upgrade_changes";

    /// Those that say who calls.
    pub const CREDENTIALS: [&str; 6] = [API_KEY, API_SECRET, USERNAME, PASSWORD, CLIENT_ID, CLIENT_SECRET];
    /// Those that say where the credentials go.
    pub const DESTINATION: [&str; 5] = [BASE_URL, GRAPHQL_URL, TOKEN_URL, ALLOW_PLAIN_HTTP, CA_CERTIFICATE];
}

#[derive(Debug, Clone, Copy)]
pub struct Provider {
    /// The provider block. Its name is the provider's short name.
    pub schema: Schema,
    /// `NAMESPACE/NAME`, as in `required_providers`.
    pub source: &'static str,
    pub version: &'static str,
    /// Each setting that falls back to an environment variable, and that variable.
    pub environment: &'static [(&'static str, &'static str)],
    pub api: Api,
    pub resources: &'static [&'static Resource],
    pub data_sources: &'static [&'static DataSource],
    pub actions: &'static [&'static Resource],
    /// Each is read as a data source is, and Terraform stores nothing of it.
    pub ephemeral_resources: &'static [&'static DataSource],
}

impl Provider {
    /// Every resource under its own name, and again under each former name, as a deprecated alias.
    pub fn resource_types(&self) -> impl Iterator<Item = (Schema, &'static Resource)> {
        self.resources.iter().flat_map(|&resource| {
            let aliases = resource.schema.history.aliases.iter().map(|&(name, deprecation)| Schema {
                name,
                deprecated: Some(deprecation),
                ..resource.schema
            });
            std::iter::once(resource.schema).chain(aliases).map(move |schema| (schema, resource))
        })
    }

    /// The resource with this name or former name.
    pub fn resource(&self, name: &str) -> Option<&'static Resource> {
        self.resources.iter().copied().find(|resource| {
            let schema = &resource.schema;
            schema.name == name || schema.history.aliases.iter().any(|(alias, _)| *alias == name)
        })
    }

    pub fn data_source(&self, name: &str) -> Option<&'static DataSource> {
        self.data_sources.iter().copied().find(|source| source.schema.name == name)
    }

    pub fn ephemeral_resource(&self, name: &str) -> Option<&'static DataSource> {
        self.ephemeral_resources.iter().copied().find(|source| source.schema.name == name)
    }

    pub fn action(&self, name: &str) -> Option<&'static Resource> {
        self.actions.iter().copied().find(|action| action.schema.name == name)
    }

    /// Whether a source address, such as `registry.terraform.io/NAMESPACE/NAME`, names this provider.
    /// The host doesn't matter, since a mirror or a private registry serves the same program.
    pub fn has_address(&self, address: &str) -> bool {
        let has_host = address.matches('/').count() == 2;
        let path = address.split_once('/').filter(|_| has_host).map_or(address, |(_, path)| path);
        path.eq_ignore_ascii_case(self.source)
    }

    pub fn environment_variable(&self, setting: &str) -> Option<&'static str> {
        self.environment.iter().find(|(name, _)| *name == setting).map(|(_, variable)| *variable)
    }
}
