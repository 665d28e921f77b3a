//! Keeps a key of the wrong account from harming state. To such a key every object is "not found", exactly as if it
//! had been deleted, so each object records the account that it was seen in.

use std::collections::HashSet;

use generated::operations::GET_ACCOUNT;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tfsmith_runtime::engine::{Apply, Behaviour, Private, Reading, Slot, Verb};
use tfsmith_runtime::http::{Patience, Request};
use tfsmith_runtime::model::setting::{API_KEY, BASE_URL};
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::{Session, Store};
use tfsmith_runtime::{ApiError, Diagnostic, Result, async_trait, remote, words};
use tokio::sync::OnceCell;

use super::digest::digest;

const ALLOWED_ACCOUNT_IDS: &str = "allowed_account_ids";

const SEEN_IN: Slot<Option<Sighting>> = Slot::named("account");
const ACCOUNT_ID: Store<OnceCell<Result<String, ApiError>>> = Store::named("account id");
/// The earlier keys whose objects this key has found, and which therefore share its account.
const SAME_ACCOUNT: Store<Mutex<HashSet<String>>> = Store::named("keys of this account");

#[derive(PartialEq, Serialize, Deserialize)]
struct Sighting {
    /// A digest of the key. While that is the same, no request is needed.
    key: String,
    id: Option<String>,
    /// Whether the API has answered the question of the id, if only with a refusal.
    is_settled: bool,
}

pub struct Account;

#[async_trait]
impl Behaviour for Account {
    fn applies_to(&self, resource: &Resource) -> bool {
        !resource.is_imperative()
    }

    async fn configure(&self, session: &Session) -> Result<()> {
        let allowed = &session.settings[ALLOWED_ACCOUNT_IDS];
        // What is unknown during a plan is checked when the provider is configured again for the apply.
        if allowed.is_empty()
            || !allowed.is_known()
            || session.provisional_credential.is_some()
            || session.client(&GET_ACCOUNT).is_err()
        {
            return Ok(());
        }
        let detail = match account_id(session).await {
            Ok(id) if allowed.items().contains(&id.as_str().into()) => return Ok(()),
            Ok(id) => {
                format!("The API key belongs to the account {id}, and `{ALLOWED_ACCOUNT_IDS}` is {allowed}.")
            }
            Err(error) => {
                format!("`{ALLOWED_ACCOUNT_IDS}` is set, and the key's account can't be read. {error}")
            }
        };
        Err(Diagnostic::error("The account is not an allowed one", detail).on(ALLOWED_ACCOUNT_IDS))
    }

    async fn resume(
        &self,
        session: &Session,
        resource: &'static Resource,
        state: &mut Value,
        private: &mut Private,
    ) -> Result<Option<Diagnostic>> {
        require_same_account(session, resource, state, private).await.map(|()| None)
    }

    async fn supplement(&self, reading: &mut Reading) {
        let session = reading.session;
        let is_current =
            reading.private.get(&SEEN_IN).is_some_and(|seen| seen.is_settled && seen.key == key(session));
        if !is_current && session.provisional_credential.is_none() {
            record(session, &account_id(session).await, reading.private);
        }
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        if apply.verb == Verb::Create {
            record(&apply.session, &account_id(&apply.session).await, &mut apply.private);
            return Ok(());
        }
        require_same_account(&apply.session, apply.resource, &apply.state, &apply.private).await
    }
}

fn key(session: &Session) -> String {
    digest(&[&session.settings[BASE_URL].text(), session.settings[API_KEY].text().trim()])
}

async fn account_id(session: &Session) -> Result<String, ApiError> {
    let read = || async {
        let account = session.send(&Request::new(&GET_ACCOUNT).with(Patience::Brief)).await?;
        account["id"]
            .as_str()
            .map(str::to_owned)
            .ok_or_else(|| ApiError::invalid(&GET_ACCOUNT, "The answer holds no id."))
    };
    ACCOUNT_ID.get(session).get_or_init(read).await.clone()
}

/// For an object that this key has found. An object never changes its account, so a known id stays.
fn record(session: &Session, account: &Result<String, ApiError>, private: &mut Private) {
    let id = account.clone().ok().or_else(|| private.get(&SEEN_IN)?.id);
    let is_settled = id.is_some() || account.as_ref().is_err_and(|error| error.missing_scope().is_some());
    private.set(&SEEN_IN, Some(Sighting { key: key(session), id, is_settled }));
}

async fn require_same_account(
    session: &Session,
    resource: &Resource,
    state: &Value,
    private: &Private,
) -> Result<()> {
    let Some(seen) = private.get(&SEEN_IN).filter(|seen| seen.key != key(session)) else { return Ok(()) };
    let object = words::describe(resource, state);
    let account = account_id(session).await;
    if let (Some(then), Ok(now)) = (&seen.id, &account) {
        let detail = format!(
            "It was seen in the account {then}, and the API key belongs to {now}. Nothing was changed. Use a key of \
             {then}, or run `terraform state rm ADDRESS` to stop managing it."
        );
        return if then == now {
            Ok(())
        } else {
            Err(Diagnostic::error(format!("{object} is in another account"), detail))
        };
    }

    let same_account = SAME_ACCOUNT.get(session);
    // Every account has its singleton, so finding it would prove nothing.
    if resource.is_singleton() || same_account.lock().contains(&seen.key) {
        return Ok(());
    }
    let found = remote::fetch_or_confirm_gone(session, resource, state).await;
    if found.map_err(|error| error.diagnostic("read", &resource.schema, state))?.is_some() {
        // Any account can read a public template.
        let is_proof = state["public"] != true.into();
        same_account.lock().extend(is_proof.then_some(seen.key));
        return Ok(());
    }
    let why = match account {
        Ok(_) => "The key that last saw it could not read its account.".to_owned(),
        Err(error) => error.to_string(),
    };
    let summary = format!("{object} is either deleted or in another account");
    let error =
        Diagnostic::error(summary, "The API key is not the one that last saw it, and doesn't find it.");
    Err(error.and(why).and(
        "Nothing was changed. If the key is of another account, use the right one. If the object was deleted, run \
         `terraform state rm ADDRESS`. Keys with the scope `account:read` tell the two apart.",
    ))
}
