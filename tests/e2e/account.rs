//! Objects made outside Terraform, and a look at the server from behind Terraform's back.

use runpod_sandbox::{Kind, LoggedRequest, Sandbox};
use serde_json::{Value, json};

use crate::world::World;

pub const RTX_4090: &str = "NVIDIA GeForce RTX 4090";
pub const ARN: &str = "arn:aws:ecr:us-east-2:123456789012:repository/app";

/// Where the sandbox keeps the objects of each resource type.
pub const KINDS: [(&str, Kind); 12] = [
    ("cluster", Kind::Cluster),
    ("cost_center", Kind::CostCenter),
    ("cost_center_attachment", Kind::Attachment),
    ("global_volume", Kind::GlobalVolume),
    ("machine", Kind::Machine),
    ("network_volume", Kind::NetworkVolume),
    ("pod", Kind::Pod),
    ("registry", Kind::Registry),
    ("registry_delegation", Kind::Delegation),
    ("secret", Kind::Secret),
    ("serverless_endpoint", Kind::Endpoint),
    ("template", Kind::Template),
];

/// The same for the types that only an organization has.
const ORGANIZATION_KINDS: [(&str, Kind); 5] = [
    ("organization_group", Kind::Group),
    ("organization_group_member", Kind::Member),
    ("organization_invite", Kind::Invite),
    ("organization_member", Kind::Member),
    ("organization_role", Kind::Role),
];

pub fn needs_organization(type_name: &str) -> bool {
    type_name.starts_with("runpod_organization")
}

/// Makes an object whose id and name are both `id`. `fields` go on top of the least that its kind needs.
pub fn seed(sandbox: &Sandbox, kind: Kind, id: &str, fields: Value) {
    let mut body = match kind {
        Kind::Pod => json!({"image": "app:1", "gpu": {"id": RTX_4090, "count": 1}}),
        Kind::Cluster => json!({
            "image": "app:1", "type": "TRAINING",
            "compute": {"gpuTypeId": RTX_4090, "gpuCountPerPod": 1, "podCount": 2},
        }),
        Kind::Endpoint => json!({
            "image": "app:1", "type": "QUEUE", "gpu": {"pools": ["ADA_24"]},
            "scaling": {"type": "QUEUE_DELAY", "queueDelay": 4},
        }),
        Kind::Template => json!({"image": "app:1"}),
        Kind::NetworkVolume => json!({"size": 10, "dataCenter": "EU-RO-1"}),
        Kind::Registry => json!({"username": "user", "password": "password"}),
        Kind::Delegation => json!({"resource": ARN}),
        Kind::Secret => json!({"value": "value"}),
        Kind::Member => json!({"email": format!("{id}@example.com")}),
        _ => json!({}),
    };
    body[if kind == Kind::CostCenter { "value" } else { "name" }] = id.into();
    let entries = body.as_object_mut().unwrap();
    entries.extend(fields.as_object().unwrap().clone());
    entries.retain(|_, value| !value.is_null());
    sandbox.seed(kind, id, body);
}

/// Every object on the account. The API keeps a deleted machine, with a mark.
pub fn everything(sandbox: &Sandbox) -> Vec<Value> {
    let objects = KINDS.iter().flat_map(|(_, kind)| sandbox.objects(*kind));
    objects.filter(|object| object["markedForDeletion"] != true).collect()
}

impl World {
    pub fn seed(&self, kind: Kind, ids: &[&str]) {
        ids.iter().for_each(|id| seed(&self.sandbox, kind, id, json!({})));
    }

    pub fn seed_with(&self, kind: Kind, id: &str, fields: Value) {
        seed(&self.sandbox, kind, id, fields);
    }

    /// What the server has for the resource at `address`.
    #[track_caller]
    pub fn server(&self, address: &str) -> Value {
        self.stored(address, self.state().resource(address))
    }

    #[track_caller]
    pub fn stored(&self, address: &str, attributes: &Value) -> Value {
        match locate(address, attributes) {
            Some((kind, id)) => self.sandbox.object(kind, &id).unwrap_or_else(|| panic!("{address} is gone")),
            None => self.console("GET", "/v2/account/ssh-keys", Value::Null),
        }
    }

    /// Makes a call as a person in the console would.
    #[track_caller]
    pub fn console(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.sandbox.call(method, path, body);
        assert!(status < 300, "{method} {path}: {answer}");
        answer
    }

    /// The requests that `step` causes.
    pub fn requests<T>(&self, step: impl FnOnce() -> T) -> Vec<LoggedRequest> {
        self.sandbox.clear_requests();
        step();
        self.sandbox.requests()
    }

    /// The bodies of the writes that `step` causes.
    pub fn writes<T>(&self, step: impl FnOnce() -> T) -> Vec<Value> {
        self.requests(step).into_iter().filter(|request| request.write).map(|request| request.body).collect()
    }

    /// Applies a configuration, checks that nothing is left to do, and returns the bodies of the writes.
    #[track_caller]
    pub fn converge(&self, hcl: impl AsRef<str>) -> Vec<Value> {
        self.sandbox.clear_requests();
        self.config(hcl).apply();
        self.plan().assert_empty();
        self.sandbox.requests().into_iter().filter(|it| it.write).map(|it| it.body).collect()
    }

    /// How many logged requests called this operation.
    pub fn calls(&self, operation: &str) -> usize {
        self.sandbox.requests().iter().filter(|request| request.operation == operation).count()
    }
}

/// The kind and id of a resource's object. The SSH keys have neither.
pub fn locate(address: &str, attributes: &Value) -> Option<(Kind, String)> {
    let address = address.replace("runpod_pod_action.", "runpod_pod.");
    let mut kinds = KINDS.iter().chain(&ORGANIZATION_KINDS);
    let (_, kind) = kinds.find(|(name, _)| address.starts_with(&format!("runpod_{name}.")))?;
    let id = &attributes[match kind {
        Kind::Attachment => "resource_id",
        Kind::Member => "user_id",
        _ => "id",
    }];
    Some((*kind, id.as_str()?.to_owned()))
}
