//! A plugin that has no provider to serve, and tells Terraform why.

use std::process::ExitCode;

use tfsmith_model::{Api, Provider, Schema};

use super::service::Service;
use crate::Diagnostic;

static NO_PROVIDER: Provider = Provider {
    schema: Schema::BLANK,
    source: "",
    version: "",
    environment: &[],
    api: Api::BLANK,
    resources: &[],
    data_sources: &[],
    actions: &[],
    ephemeral_resources: &[],
};

/// Answers the request for a schema, with which every Terraform command begins, with this error.
pub fn refuse(reason: Diagnostic) -> ExitCode {
    super::start(Service::new(&NO_PROVIDER, Default::default()).refusing(reason))
}
