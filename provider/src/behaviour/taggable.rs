//! The four kinds of object that take tags and a cost center, and the calls that attach either.

use generated::resources::{runpod_cluster, runpod_network_volume, runpod_pod, runpod_serverless_endpoint};
use tfsmith_runtime::ApiError;
use tfsmith_runtime::http::{Pager, Request};
use tfsmith_runtime::model::{Operation, Resource, Value};
use tfsmith_runtime::session::Session;

static TYPES: [(&Resource, &str); 4] = [
    (&runpod_cluster::DECLARATION, "CLUSTER"),
    (&runpod_network_volume::DECLARATION, "NETWORK_VOLUME"),
    (&runpod_pod::DECLARATION, "POD"),
    (&runpod_serverless_endpoint::DECLARATION, "SERVERLESS_ENDPOINT"),
];

/// What the API calls this resource's objects, if they can be tagged.
pub fn type_of(resource: &Resource) -> Option<&'static str> {
    TYPES.iter().find(|(taggable, _)| taggable.schema.name == resource.schema.name).map(|(_, name)| *name)
}

/// An operation that attaches or detaches, with the pointers to its three parameters.
pub struct Link {
    pub operation: &'static Operation,
    pub owner_id: &'static str,
    pub resource_type: &'static str,
    pub resource_id: &'static str,
}

/// The [`Link`] for a module of `generated::hooks`.
macro_rules! link_of {
    ($operation:ident, $owner_id:ident) => {{
        use generated::hooks::$operation::{OPERATION, input};
        $crate::behaviour::taggable::Link {
            operation: &OPERATION,
            owner_id: input::$owner_id,
            resource_type: input::RESOURCE_TYPE,
            resource_id: input::RESOURCE_ID,
        }
    }};
}
pub(super) use link_of;

pub struct Taggable {
    pub resource_type: Value,
    pub id: Value,
}

impl Taggable {
    pub fn new(resource: &Resource, state: &Value) -> Self {
        Self { resource_type: type_of(resource).unwrap_or_default().into(), id: state["id"].clone() }
    }

    /// `owner_id` is the id of a tag or of a cost center.
    pub async fn attach(&self, session: &Session, link: &Link, owner_id: &Value) -> Result<(), ApiError> {
        session.send(&self.request(link, owner_id)).await.map(drop)
    }

    /// Whether it was attached.
    pub async fn detach(&self, session: &Session, link: &Link, owner_id: &Value) -> Result<bool, ApiError> {
        match session.send(&self.request(link, owner_id)).await {
            Err(error) if error.is_not_found() => Ok(false),
            answer => answer.map(|_| true),
        }
    }

    fn request(&self, link: &Link, owner_id: &Value) -> Request {
        let mut request = Request::new(link.operation);
        request.parts.put(link.owner_id, owner_id.clone());
        request.parts.put(link.resource_type, self.resource_type.clone());
        request.parts.put(link.resource_id, self.id.clone());
        request
    }
}

/// Every tag, or every cost center.
pub async fn list_all(session: &Session, list: &'static Operation) -> Result<Vec<Value>, ApiError> {
    Pager::new(Request::new(list)).collect(session.client(list)?, usize::MAX).await
}
