//! `tags`, laid over the provider's `default_tags`.
//!
//! `tags_all` holds the two together, and is also the record of which keys are Terraform's. Any other tag on the
//! object was set elsewhere, and is neither shown nor touched.

mod limits;
mod shared;

use tfsmith_runtime::engine::{Apply, Behaviour, Plan, Reading, Verb};
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::{ApiError, Diagnostic, Result, async_trait};

use self::shared::is_pair;
use super::taggable::{self, Link, Taggable, link_of};

const TAGS: &str = "tags";
const TAGS_ALL: &str = "tags_all";
const DEFAULT_TAGS: &str = "default_tags";

static ATTACH: Link = link_of!(attach_tag_resource, TAG_ID);
static DETACH: Link = link_of!(detach_tag_resource, TAG_ID);

pub struct Tags;

#[async_trait]
impl Behaviour for Tags {
    fn applies_to(&self, resource: &Resource) -> bool {
        taggable::type_of(resource).is_some()
    }

    fn validate(&self, _: &'static Resource, config: &Value) -> Vec<Diagnostic> {
        limits::check(&config[TAGS], "`tags`")
    }

    fn observe(&self, reading: &mut Reading) {
        // The API leaves the field out for a key that may not see tags, which says nothing about them.
        let Value::List(attached) = &reading.object["tags"] else { return reading.keep_prior(TAGS_ALL) };
        for name in [TAGS, TAGS_ALL] {
            reading.state.set(name, as_attached(&reading.prior[name], attached));
        }
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        if plan.verb == Verb::Delete {
            return;
        }
        let wanted = merged(&plan.session.settings[DEFAULT_TAGS], &plan.config[TAGS]);
        if !(wanted.is_empty() && plan.prior[TAGS_ALL].is_empty()) {
            plan.intent.state.set(TAGS_ALL, wanted);
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        limits::check(&plan.intent.state[TAGS_ALL], "`tags` and the provider's `default_tags`")
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        match apply.verb {
            // If tags are refused, that shows before there is an object to pay for.
            Verb::Create => {
                for (key, value) in apply.planned[TAGS_ALL].entries() {
                    shared::id_of(&apply.session, key, value).await.map_err(|error| failed(apply, &error))?;
                }
            }
            Verb::Update if apply.planned[TAGS_ALL].entries() != apply.prior[TAGS_ALL].entries() => {
                let object = apply.fetch().await?;
                retag(apply, object["tags"].items()).await.map_err(|error| failed(apply, &error))?;
            }
            _ => {}
        }
        Ok(())
    }

    async fn follow_up(&self, apply: &mut Apply, _: &mut Value) -> Result<()> {
        if apply.verb == Verb::Create {
            retag(apply, &[]).await.map_err(|error| failed(apply, &error))?;
        }
        Ok(())
    }
}

fn failed(apply: &Apply, error: &ApiError) -> Diagnostic {
    error.diagnostic("tag", &apply.resource.schema, &apply.config).on(TAGS)
}

/// Null if there are none, as in the state of an object that never had any.
fn merged(defaults: &Value, own: &Value) -> Value {
    if !defaults.is_known() || !own.is_known() {
        return Value::Unknown;
    }
    let mut all = Value::Null;
    for (key, value) in defaults.entries().iter().chain(own.entries()).filter(|(_, value)| !value.is_null()) {
        all.set(key, value.clone());
    }
    all
}

/// The keys of `held` that are still attached, with the values that they have now.
fn as_attached(held: &Value, attached: &[Value]) -> Value {
    let Value::Map(held) = held else { return Value::Null };
    let current = |key: &str, value: &Value| {
        // Nothing stops a key from having two values, so the held one goes first.
        if value.is_null() || attached.iter().any(|tag| is_pair(tag, key, value)) {
            return Some(value.clone());
        }
        attached.iter().find(|tag| tag["key"].as_str() == Some(key)).map(|tag| tag["value"].clone())
    };
    held.iter().filter_map(|(key, value)| Some((key, current(key, value)?))).collect()
}

/// Takes the object from the `attached` tags to the planned ones.
async fn retag(apply: &mut Apply, attached: &[Value]) -> Result<(), ApiError> {
    let session = apply.session.clone();
    let object = Taggable::new(apply.resource, &apply.state);
    let (held, wanted) = (apply.prior[TAGS_ALL].clone(), apply.planned[TAGS_ALL].clone());

    // Whatever can be refused without harm comes first.
    let mut missing = Vec::new();
    for (key, value) in wanted.entries() {
        if !attached.iter().any(|tag| is_pair(tag, key, value)) {
            missing.push((key, value, shared::id_of(&session, key, value).await?));
        }
    }
    // Detaching comes before attaching, since the object may be at its limit.
    for tag in attached {
        let key = &*tag["key"].text();
        let is_changing = wanted[key] != held[key] && wanted[key] != tag["value"];
        let is_ours = !wanted[key].is_null() || held[key] == tag["value"];
        if is_changing && is_ours {
            object.detach(&session, &DETACH, &tag["id"]).await?;
        }
    }
    for (key, value, id) in missing {
        // Noted first, so that a tag whose answer is lost is still Terraform's. The next refresh tells.
        apply.state.entries_mut().entry(TAGS_ALL.into()).or_default().set(key, value.clone());
        if let Err(error) = object.attach(&session, &ATTACH, &id).await {
            if !error.may_have_happened() {
                apply.state.entries_mut().entry(TAGS_ALL.into()).or_default().entries_mut().remove(key);
            }
            return Err(error);
        }
    }
    apply.state.set(TAGS, apply.planned[TAGS].clone());
    apply.state.set(TAGS_ALL, wanted);
    Ok(())
}
