//! The API has no call that redeploys an endpoint, but a change to its environment starts a release.

use generated::actions::runpod_endpoint_redeploy;
use generated::resources::runpod_serverless_endpoint;
use tfsmith_runtime::engine::{Apply, Behaviour};
use tfsmith_runtime::http::{Patience, Request};
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::{Result, async_trait, remote};

const STAMP: &str = "TF_REDEPLOYED_AT";

pub struct Redeploy;

#[async_trait]
impl Behaviour for Redeploy {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_endpoint_redeploy::DECLARATION.schema.name
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        let keys = Value::from_iter([("id", apply.planned["endpoint_id"].clone())]);
        let read =
            remote::fetch(&apply.session, &runpod_serverless_endpoint::DECLARATION, &keys, Patience::Normal);
        let endpoint = read.await.map_err(|error| apply.failed(&error))?;
        let mut endpoint =
            endpoint.ok_or_else(|| apply.error(format!("There is no endpoint {}.", keys["id"])))?;

        // An update replaces `env` whole, and may take missing data centers for none.
        let mut env = endpoint.take("/env");
        env.set(STAMP, jiff::Timestamp::now().to_string());
        apply.to_create =
            Value::from_iter([("env", env), ("dataCenterIds", endpoint.take("/dataCenterIds"))]);
        apply.to_create.entries_mut().retain(|_, value| !value.is_empty());
        Ok(())
    }

    fn amend_request(&self, apply: &Apply, request: &mut Request) {
        request.keep_secret(&apply.to_create["env"]);
        request.parts.put("/body", apply.to_create.clone());
    }
}
