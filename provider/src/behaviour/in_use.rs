//! Deleting something that is still in use.

use generated::resources::{runpod_pod, runpod_registry, runpod_serverless_endpoint};
use tfsmith_runtime::engine::{Apply, Behaviour, Refusal, Verb};
use tfsmith_runtime::http::Patience;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::scope;
use tfsmith_runtime::{ApiError, Result, async_trait, remote};

/// How often the endpoints are listed, over about eight seconds, since the list may lag the update that freed it.
const LOOKS: u32 = 6;

pub struct InUse;

#[async_trait]
impl Behaviour for InUse {
    /// The API would delete an endpoint's credential without a word, and its next worker could not pull its image.
    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        if !deletes_credential(apply) {
            return Ok(());
        }
        for looks in 1.. {
            let users = match users(apply, &runpod_serverless_endpoint::DECLARATION).await {
                Ok(None) => break,
                Ok(Some(users)) => users,
                Err(error) if error.missing_scope().is_some() => {
                    let effect = "Credentials are deleted without checking that no endpoint uses them.";
                    apply.diagnostics.extend(scope::warn_once(&apply.session, &error, effect));
                    break;
                }
                Err(error) => {
                    return Err(apply.failed(&error).and("So it is not known whether an endpoint uses it."));
                }
            };
            if looks == LOOKS {
                return Err(apply.error(users));
            }
            apply.pause(looks - 1, &users).await?;
        }
        Ok(())
    }

    /// Terraform deletes an object before it updates those that refer to it, which is the usual cause.
    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        if apply.verb != Verb::Delete || !matches!(refusal.error.status(), Some(400 | 409)) {
            return Ok(());
        }
        let pods = if deletes_credential(apply) {
            users(apply, &runpod_pod::DECLARATION).await.ok().flatten()
        } else {
            None
        };
        let usual = "If another resource still uses it, apply that resource's change first, or set \
                     `create_before_destroy` in this one's `lifecycle`.";
        refusal.advice.push(pods.unwrap_or_else(|| usual.to_owned()));
        Ok(())
    }
}

fn deletes_credential(apply: &Apply) -> bool {
    apply.verb == Verb::Delete && apply.resource.schema.name == runpod_registry::DECLARATION.schema.name
}

/// A paragraph that names the objects of a type that use the credential, if any does.
async fn users(apply: &Apply, kind: &Resource) -> Result<Option<String>, ApiError> {
    let objects = remote::all(&apply.session, kind, &Value::Null, Patience::Normal).await?;
    let users = objects.iter().filter(|object| object["registry"] == apply.state["id"]);
    let users: Vec<_> =
        users.map(|user| format!("{} {} ({})", kind.schema.name, user["id"].text(), user["name"])).collect();
    Ok((!users.is_empty()).then(|| {
        format!(
            "The credential {} is still used by {}, perhaps through a template. Give each another `registry` and apply \
             that first. To change only the login, change `username` and `password`, which happens in place.",
            apply.state["id"].text(),
            users.join(", ")
        )
    }))
}
