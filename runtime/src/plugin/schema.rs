//! Schemas and diagnostics as protocol messages.

use tfsmith_model::{Attribute, Mode, Nesting, Provider, Resource, Schema, first_step};

use super::proto;
use super::proto::diagnostic::Severity;
use super::proto::step::Selector;
use crate::Diagnostic;

pub fn provider_schema(provider: &Provider) -> proto::ProviderSchema {
    let named = |schema: &Schema, version| (schema.name.to_owned(), self::schema(schema, version));
    let list = |resource: &&Resource| named(&resource.list_schema(), 0);
    let action = |action: &&Resource| {
        (action.schema.name.to_owned(), proto::ActionSchema { schema: Some(schema(&action.schema, 0)) })
    };
    proto::ProviderSchema {
        provider: Some(schema(&provider.schema, 0)),
        resource_schemas: provider.resource_types().map(|(it, _)| named(&it, it.history.version())).collect(),
        data_source_schemas: provider.data_sources.iter().map(|source| named(&source.schema, 0)).collect(),
        ephemeral_resource_schemas: provider
            .ephemeral_resources
            .iter()
            .map(|it| named(&it.schema, 0))
            .collect(),
        list_resource_schemas: provider.resources.iter().filter(|it| it.is_listable()).map(list).collect(),
        action_schemas: provider.actions.iter().map(action).collect(),
        diagnostics: Vec::new(),
        server_capabilities: Some(proto::ServerCapabilities {
            plan_destroy: true,
            get_provider_schema_optional: true,
            move_resource_state: true,
            generate_resource_config: true,
        }),
    }
}

pub fn identity_schemas(provider: &Provider) -> proto::IdentitySchemas {
    let identified = provider.resource_types().filter(|(_, resource)| !resource.keys.is_empty());
    let identity_schemas = identified.map(|(schema, resource)| {
        let attributes = resource.key_attributes().map(|key| proto::IdentityAttribute {
            name: key.name.to_owned(),
            r#type: key.kind.notation().to_string().into(),
            required_for_import: true,
            description: key.description.to_owned(),
        });
        (schema.name.to_owned(), proto::IdentitySchema { attributes: attributes.collect() })
    });
    proto::IdentitySchemas { identity_schemas: identity_schemas.collect() }
}

fn schema(schema: &Schema, version: u32) -> proto::Schema {
    let block = proto::Block {
        attributes: schema.attributes.iter().map(attribute).collect(),
        description: schema.description.to_owned(),
        description_kind: proto::StringKind::Markdown.into(),
        deprecated: schema.deprecated.is_some(),
        deprecation_message: schema.deprecated.unwrap_or_default().to_owned(),
    };
    proto::Schema { version: version.into(), block: Some(block) }
}

fn attribute(declared: &Attribute) -> proto::Attribute {
    let nesting = declared.kind.nesting().map(|nesting| match nesting {
        Nesting::Single => proto::nested_type::Nesting::Single,
        Nesting::List => proto::nested_type::Nesting::List,
        Nesting::Set => proto::nested_type::Nesting::Set,
        Nesting::Map => proto::nested_type::Nesting::Map,
    });
    let nested_type = nesting.map(|nesting| proto::NestedType {
        attributes: declared.kind.members().iter().map(attribute).collect(),
        nesting: nesting.into(),
    });
    proto::Attribute {
        name: declared.name.to_owned(),
        r#type: if nested_type.is_some() { Vec::new() } else { declared.kind.notation().to_string().into() },
        nested_type,
        description: declared.description.to_owned(),
        description_kind: proto::StringKind::Markdown.into(),
        required: declared.mode == Mode::Required,
        optional: declared.is_optional(),
        computed: declared.is_computed(),
        write_only: declared.mode == Mode::WriteOnly,
        sensitive: declared.sensitive,
        deprecated: declared.deprecated.is_some(),
        deprecation_message: declared.deprecated.unwrap_or_default().to_owned(),
    }
}

pub fn path(pointer: &str) -> proto::AttributePath {
    let steps = std::iter::successors(first_step(pointer), |(_, rest)| first_step(rest)).map(|(step, _)| {
        let selector =
            step.parse().map_or_else(|_| Selector::AttributeName(step.into()), Selector::ElementKeyInt);
        proto::Step { selector: Some(selector) }
    });
    proto::AttributePath { steps: steps.collect() }
}

pub fn diagnostics(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<proto::Diagnostic> {
    let convert = |diagnostic: Diagnostic| proto::Diagnostic {
        severity: if diagnostic.is_error { Severity::Error } else { Severity::Warning }.into(),
        attribute: diagnostic.attribute.as_deref().map(path),
        summary: diagnostic.summary,
        detail: diagnostic.detail,
    };
    diagnostics.into_iter().map(convert).collect()
}
