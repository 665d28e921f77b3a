//! The provider's RPCs: each decodes its request, calls the engine and encodes the answer.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, OnceLock};

use futures_util::stream::{self, BoxStream, StreamExt};
use parking_lot::Mutex;
use tfsmith_model::{DataSource, Provider, Resource, Schema, Value};
use tokio::sync::RwLock;
use tonic::{Request, Status};

use super::proto::action_event::Kind;
use super::schema::{self, diagnostics};
use super::{proto, wire};
use crate::engine::{Apply, Behaviour, Behaviours, Private, apply, data, import, plan, refresh, upgrade};
use crate::http::Stop;
use crate::session::Session;
use crate::{Diagnostic, Extensions, Result, validate};

pub type Answer<T> = Result<tonic::Response<T>, Status>;

pub struct Service {
    provider: &'static Provider,
    behaviours: Behaviours,
    session: OnceLock<Arc<Session>>,
    /// A digest of each resource's configuration as it is written. Terraform validates that just before it plans
    /// the one that `ignore_changes` has amended.
    written: Mutex<HashSet<u64>>,
    /// Each apply in progress holds it for reading.
    pub applying: Arc<RwLock<()>>,
    pub stop: Stop,
    /// Why there is no provider to serve.
    refusal: Option<Diagnostic>,
}

impl Service {
    pub fn new(provider: &'static Provider, extensions: Extensions) -> Self {
        Self {
            provider,
            behaviours: extensions.into(),
            session: OnceLock::new(),
            written: Mutex::default(),
            applying: Arc::default(),
            stop: Stop::default(),
            refusal: None,
        }
    }

    pub fn refusing(self, reason: Diagnostic) -> Self {
        Self { refusal: Some(reason), ..self }
    }

    fn session(&self) -> Result<&Arc<Session>, Status> {
        self.session.get().ok_or_else(|| Status::failed_precondition("The provider is not configured."))
    }

    fn resource(&self, name: &str) -> Result<&'static Resource> {
        self.provider.resource(name).ok_or_else(|| Diagnostic::unknown_type(name))
    }

    /// The behaviours for a resource, and the private state of one of its objects.
    fn recall(
        &self,
        resource: &'static Resource,
        state: &Value,
        private: &[u8],
    ) -> (Vec<&'static dyn Behaviour>, Private) {
        let chain = self.behaviours.of(resource);
        let mut private = Private::load(private);
        if !state.is_null() {
            chain.iter().for_each(|behaviour| behaviour.recall(resource, state, &mut private));
        }
        (chain, private)
    }

    fn action(&self, request: proto::TypedValue) -> Result<(&'static Resource, Value)> {
        let name = &request.type_name;
        let action = self.provider.action(name).ok_or_else(|| Diagnostic::unknown_type(name))?;
        Ok((action, decode(request.value, &action.schema)?))
    }

    fn ephemeral(&self, request: proto::TypedValue) -> Result<(&'static DataSource, Value)> {
        let name = &request.type_name;
        let source = self.provider.ephemeral_resource(name).ok_or_else(|| Diagnostic::unknown_type(name))?;
        Ok((source, decode(request.value, &source.schema)?))
    }

    fn data_source(&self, request: proto::TypedValue) -> Result<(&'static DataSource, Value)> {
        let name = &request.type_name;
        let source = self.provider.data_source(name).ok_or_else(|| Diagnostic::unknown_type(name))?;
        Ok((source, decode(request.value, &source.schema)?))
    }
}

/// Only a request that breaks the protocol fails as a whole. Everything else is a diagnostic in the answer.
impl From<Diagnostic> for Status {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::invalid_argument(diagnostic.to_string())
    }
}

fn decode(value: Option<proto::DynamicValue>, schema: &Schema) -> Result<Value> {
    wire::decode(&value.unwrap_or_default().msgpack, schema.attributes)
}

fn digest(config: Option<&proto::DynamicValue>) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(config.map_or(&[], |config| &config.msgpack));
    hasher.finish()
}

fn encode(value: &Value, schema: &Schema) -> Option<proto::DynamicValue> {
    Some(proto::DynamicValue { msgpack: wire::encode(value, schema.attributes) })
}

fn identity(resource: &Resource, state: &Value) -> Option<proto::Identity> {
    let complete = |key: &&str| state[key].is_known() && !state[key].is_null();
    (!resource.keys.is_empty() && resource.keys.iter().all(complete)).then(|| {
        let keys: Vec<_> = resource.key_attributes().copied().collect();
        proto::Identity { data: Some(proto::DynamicValue { msgpack: wire::encode(state, &keys) }) }
    })
}

fn findings(found: impl IntoIterator<Item = Diagnostic>) -> Answer<proto::Diagnostics> {
    Ok(proto::Diagnostics { diagnostics: diagnostics(found) }.into())
}

/// The value of a step that succeeded. An error joins the other diagnostics.
fn or_report<T>(result: Result<T>, found: &mut Vec<Diagnostic>) -> Option<T> {
    result.map_err(|error| found.push(error)).ok()
}

fn value_response(
    result: Result<Value>,
    schema: &Schema,
    mut found: Vec<Diagnostic>,
) -> proto::ValueResponse {
    let value = or_report(result, &mut found).and_then(|value| encode(&value, schema));
    proto::ValueResponse { value, diagnostics: diagnostics(found) }
}

#[tonic::async_trait]
impl proto::provider_server::Provider for Service {
    async fn get_provider_schema(&self, _: Request<proto::Empty>) -> Answer<proto::ProviderSchema> {
        let diagnostics = diagnostics(self.refusal.clone());
        Ok(proto::ProviderSchema { diagnostics, ..schema::provider_schema(self.provider) }.into())
    }

    async fn get_resource_identity_schemas(
        &self,
        _: Request<proto::Empty>,
    ) -> Answer<proto::IdentitySchemas> {
        Ok(schema::identity_schemas(self.provider).into())
    }

    async fn validate_provider_config(
        &self,
        request: Request<proto::ValidateProviderRequest>,
    ) -> Answer<proto::ValidateProviderResponse> {
        let config = decode(request.into_inner().config, &self.provider.schema)?;
        let diagnostics = diagnostics(validate::config(&self.provider.schema, &config));
        Ok(proto::ValidateProviderResponse { diagnostics }.into())
    }

    async fn validate_resource_config(
        &self,
        request: Request<proto::ValidateResourceRequest>,
    ) -> Answer<proto::Diagnostics> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let schema = &resource.schema;
        self.written.lock().insert(digest(request.config.as_ref()));
        let config = decode(request.config, schema)?;
        let mut found = validate::config(schema, &config);
        found.extend(
            self.behaviours.of(resource).iter().flat_map(|behaviour| behaviour.validate(resource, &config)),
        );
        found.extend(validate::alias(schema, &request.type_name));
        if !request.client_capabilities.unwrap_or_default().write_only_attributes_allowed {
            found.extend(validate::no_write_only(schema, &config));
        }
        findings(found)
    }

    async fn validate_data_resource_config(
        &self,
        request: Request<proto::TypedValue>,
    ) -> Answer<proto::Diagnostics> {
        let (source, config) = self.data_source(request.into_inner())?;
        findings(validate::config(&source.schema, &config))
    }

    async fn validate_list_resource_config(
        &self,
        request: Request<proto::TypedValue>,
    ) -> Answer<proto::Diagnostics> {
        let request = request.into_inner();
        let schema = self.resource(&request.type_name)?.list_schema();
        findings(validate::config(&schema, &decode(request.value, &schema)?))
    }

    async fn validate_ephemeral_resource_config(
        &self,
        request: Request<proto::TypedValue>,
    ) -> Answer<proto::Diagnostics> {
        let (source, config) = self.ephemeral(request.into_inner())?;
        findings(validate::config(&source.schema, &config))
    }

    async fn validate_action_config(
        &self,
        request: Request<proto::TypedValue>,
    ) -> Answer<proto::Diagnostics> {
        let (action, config) = self.action(request.into_inner())?;
        findings(validate::config(&action.schema, &config))
    }

    async fn configure_provider(
        &self,
        request: Request<proto::ConfigureRequest>,
    ) -> Answer<proto::Diagnostics> {
        let config = decode(request.into_inner().config, &self.provider.schema)?;
        let session = Session::new(self.provider, &config, self.behaviours.signer(), self.stop.clone());
        let session = match session {
            Ok(session) => self.session.get_or_init(|| Arc::new(session)),
            Err(error) => return findings([error]),
        };
        let mut found = Vec::new();
        for behaviour in self.behaviours.all() {
            found.extend(behaviour.configure(session).await.err());
        }
        findings(found)
    }

    async fn upgrade_resource_state(
        &self,
        request: Request<proto::UpgradeRequest>,
    ) -> Answer<proto::ValueResponse> {
        let request = request.into_inner();
        let schema = &self.resource(&request.type_name)?.schema;
        let state = upgrade::state(schema, request.version, &request.raw.unwrap_or_default().json);
        Ok(value_response(state, schema, Vec::new()).into())
    }

    async fn upgrade_resource_identity(
        &self,
        request: Request<proto::UpgradeRequest>,
    ) -> Answer<proto::UpgradeIdentityResponse> {
        let request = request.into_inner();
        let stored = upgrade::parse(&request.raw.unwrap_or_default().json)?;
        let identity = identity(self.resource(&request.type_name)?, &stored);
        Ok(proto::UpgradeIdentityResponse { identity, diagnostics: Vec::new() }.into())
    }

    async fn move_resource_state(&self, request: Request<proto::MoveRequest>) -> Answer<proto::MoveResponse> {
        let request = request.into_inner();
        let target = self.resource(&request.target_type_name)?;
        let stored = request.source_state.unwrap_or_default().json;
        let moved = upgrade::allow_move(
            self.provider,
            &request.source_provider_address,
            &request.source_type_name,
            target,
        )
        .and_then(|()| upgrade::state(&target.schema, request.source_schema_version, &stored));
        let identity = moved.as_ref().ok().and_then(|state| identity(target, state));
        let proto::ValueResponse { value, diagnostics } = value_response(moved, &target.schema, Vec::new());
        Ok(proto::MoveResponse { state: value, diagnostics, private: request.source_private, identity }
            .into())
    }

    async fn read_resource(&self, request: Request<proto::ReadRequest>) -> Answer<proto::ReadResponse> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let prior = decode(request.state, &resource.schema)?;
        let (chain, mut private) = self.recall(resource, &prior, &request.private);
        let mut found = Vec::new();
        let refreshed =
            refresh::refresh(&chain, self.session()?, resource, &prior, &mut private, &mut found).await;
        let state = or_report(refreshed, &mut found).unwrap_or(prior);
        Ok(proto::ReadResponse {
            state: encode(&state, &resource.schema),
            identity: identity(resource, &state),
            private: private.store(),
            diagnostics: diagnostics(found),
        }
        .into())
    }

    async fn plan_resource_change(
        &self,
        request: Request<proto::ChangeRequest>,
    ) -> Answer<proto::PlanResponse> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let prior = decode(request.prior_state, &resource.schema)?;
        let is_as_written = self.written.lock().contains(&digest(request.config.as_ref()));
        let config = decode(request.config, &resource.schema)?;
        let (chain, private) = self.recall(resource, &prior, &request.private);
        let proposal = plan::Proposal { prior: &prior, config, private, is_as_written };
        let plan = plan::plan(&chain, self.session()?, resource, proposal).await;
        Ok(proto::PlanResponse {
            state: encode(&plan.state, &resource.schema),
            identity: identity(resource, &prior),
            requires_replace: plan.replace.iter().map(|name| schema::path(&format!("/{name}"))).collect(),
            private: plan.private.store(),
            diagnostics: diagnostics(plan.diagnostics),
        }
        .into())
    }

    async fn apply_resource_change(
        &self,
        request: Request<proto::ChangeRequest>,
    ) -> Answer<proto::ApplyResponse> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let schema = &resource.schema;
        let prior = decode(request.prior_state, schema)?;
        let (chain, private) = self.recall(resource, &prior, &request.private);
        let (planned, config) = (decode(request.new_state, schema)?, decode(request.config, schema)?);
        let mut applied = Apply::new(self.session()?.clone(), resource, prior, planned, config, private);
        let _in_progress = self.applying.read().await;
        apply::run(&chain, &mut applied).await;
        Ok(proto::ApplyResponse {
            state: encode(&applied.state, schema),
            identity: identity(resource, &applied.state),
            private: applied.private.store(),
            diagnostics: diagnostics(applied.diagnostics),
        }
        .into())
    }

    async fn import_resource_state(
        &self,
        request: Request<proto::ImportRequest>,
    ) -> Answer<proto::ImportResponse> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let keys = decode(request.identity.and_then(|identity| identity.data), &resource.schema)?;
        let mut found = Vec::new();
        let state = or_report(import::import(resource, &request.id, keys), &mut found);
        let imported = state.map(|state| proto::Imported {
            type_name: request.type_name,
            state: encode(&state, &resource.schema),
            private: Private::of_import().store(),
            identity: identity(resource, &state),
        });
        Ok(proto::ImportResponse { imported: Vec::from_iter(imported), diagnostics: diagnostics(found) }
            .into())
    }

    async fn generate_resource_config(
        &self,
        request: Request<proto::TypedValue>,
    ) -> Answer<proto::ValueResponse> {
        let request = request.into_inner();
        let schema = &self.resource(&request.type_name)?.schema;
        let config = import::config_for(schema, &decode(request.value, schema)?);
        Ok(value_response(Ok(config), schema, Vec::new()).into())
    }

    async fn read_data_source(&self, request: Request<proto::TypedValue>) -> Answer<proto::ValueResponse> {
        let (source, config) = self.data_source(request.into_inner())?;
        let mut found = Vec::new();
        let state = data::read(&self.behaviours, self.session()?, source, &config, &mut found).await;
        Ok(value_response(state, &source.schema, found).into())
    }

    async fn open_ephemeral_resource(
        &self,
        request: Request<proto::TypedValue>,
    ) -> Answer<proto::OpenResponse> {
        let (source, config) = self.ephemeral(request.into_inner())?;
        let mut found = Vec::new();
        let result = data::read(&self.behaviours, self.session()?, source, &config, &mut found).await;
        let proto::ValueResponse { value, diagnostics } = value_response(result, &source.schema, found);
        Ok(proto::OpenResponse { result: value, diagnostics }.into())
    }

    async fn close_ephemeral_resource(&self, _: Request<proto::Empty>) -> Answer<proto::Diagnostics> {
        findings([])
    }

    type ListResourceStream = BoxStream<'static, Result<proto::ListEvent, Status>>;

    async fn list_resource(&self, request: Request<proto::ListRequest>) -> Answer<Self::ListResourceStream> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let arguments = decode(request.config, &resource.list_schema())?;
        let limit = usize::try_from(request.limit).ok().filter(|limit| *limit > 0).unwrap_or(usize::MAX);
        let event = move |state: Value| proto::ListEvent {
            identity: identity(resource, &state),
            display_name: import::display_name(resource, &state),
            resource_object: encode(&state, &resource.schema).filter(|_| request.include_resource_object),
            diagnostics: Vec::new(),
        };
        let mut found = Vec::new();
        let chain = self.behaviours.of(resource);
        let states = import::list(&chain, self.session()?, resource, &arguments, limit, &mut found).await;
        let mut events: Vec<_> = or_report(states, &mut found).into_iter().flatten().map(event).collect();
        // Terraform stops reading at its limit, so diagnostics can't follow the last object.
        match events.last_mut() {
            Some(last) => last.diagnostics = diagnostics(found),
            None if found.is_empty() => {}
            None => events.push(proto::ListEvent { diagnostics: diagnostics(found), ..Default::default() }),
        }
        Ok(stream::iter(events).map(Ok).boxed().into())
    }

    async fn plan_action(&self, request: Request<proto::TypedValue>) -> Answer<proto::Diagnostics> {
        self.validate_action_config(request).await
    }

    type InvokeActionStream = BoxStream<'static, Result<proto::ActionEvent, Status>>;

    async fn invoke_action(&self, request: Request<proto::TypedValue>) -> Answer<Self::InvokeActionStream> {
        let (action, config) = self.action(request.into_inner())?;
        let (events, mut received) = tokio::sync::mpsc::unbounded_channel();
        let progress = events.clone();
        let session = self.session()?.clone();
        let chain = self.behaviours.of(action);
        let mut invocation =
            Apply::new(session, action, Value::Null, config.clone(), config, Private::default())
                .reporting(move |message| drop(progress.send(Kind::Progress(proto::Progress { message }))));
        tokio::spawn(async move {
            apply::run(&chain, &mut invocation).await;
            let diagnostics = diagnostics(invocation.diagnostics);
            events.send(Kind::Completed(proto::Diagnostics { diagnostics }))
        });
        let events = stream::poll_fn(move |cx| received.poll_recv(cx));
        Ok(events.map(|kind| Ok(proto::ActionEvent { kind: Some(kind) })).boxed().into())
    }

    async fn stop_provider(&self, _: Request<proto::Empty>) -> Answer<proto::Empty> {
        self.stop.request();
        Ok(proto::Empty {}.into())
    }
}
