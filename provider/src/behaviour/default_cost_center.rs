//! The provider's `default_cost_center`, for each object that is in no other.
//!
//! The attribute of the same name records the setting that an object has been given, so that a new one shows in plans.

use generated::hooks::list_cost_centers;
use generated::resources::runpod_cost_center_attachment;
use tfsmith_runtime::engine::{Apply, Behaviour, Plan, Reading, Refusal, Verb};
use tfsmith_runtime::model::{Resource, Value, closest};
use tfsmith_runtime::session::Store;
use tfsmith_runtime::{Result, async_trait};
use tokio::sync::OnceCell;

use super::taggable::{self, Link, Taggable, link_of};

const DEFAULT: &str = "default_cost_center";

static ATTACH: Link = link_of!(attach_cost_center_resource, COST_CENTER_ID);
static DETACH: Link = link_of!(detach_cost_center_resource, COST_CENTER_ID);

const DEFAULT_ID: Store<OnceCell<Value>> = Store::named("the default cost center's id");

pub struct DefaultCostCenter;

#[async_trait]
impl Behaviour for DefaultCostCenter {
    fn applies_to(&self, resource: &Resource) -> bool {
        taggable::type_of(resource).is_some()
    }

    fn observe(&self, reading: &mut Reading) {
        if !reading.object["costCenter"].is_null() {
            reading.keep_prior(DEFAULT);
        }
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        if plan.verb != Verb::Delete {
            plan.intent.state.set(DEFAULT, plan.session.settings[DEFAULT].clone());
        }
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        let (held, wanted) = (&apply.prior[DEFAULT], &apply.planned[DEFAULT]);
        if apply.verb == Verb::Delete || held == wanted {
            return Ok(());
        }
        // A wrong name shows before there is an object to pay for, and before one leaves its cost center.
        if !wanted.is_null() {
            default_id(apply).await?;
        }
        if apply.verb == Verb::Update {
            let current = apply.fetch().await?.take("/costCenter");
            move_from(apply, &current).await?;
        }
        Ok(())
    }

    async fn follow_up(&self, apply: &mut Apply, _: &mut Value) -> Result<()> {
        if apply.verb == Verb::Create { move_from(apply, &Value::Null).await } else { Ok(()) }
    }
}

/// Lets a `runpod_cost_center_attachment` take an object out of the default cost center.
pub struct AttachmentOverDefault;

#[async_trait]
impl Behaviour for AttachmentOverDefault {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_cost_center_attachment::DECLARATION.schema.name
    }

    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        let is_in_another = apply.verb == Verb::Create && refusal.error.status() == Some(409);
        if is_in_another && !apply.session.settings[DEFAULT].is_null() {
            let [resource_type, id] = ["resource_type", "resource_id"].map(|it| apply.planned[it].clone());
            let default_id = default_id(apply).await?;
            let detached = Taggable { resource_type, id }.detach(&apply.session, &DETACH, &default_id).await;
            refusal.should_retry = detached.map_err(|error| apply.failed(&error))?;
        }
        Ok(())
    }
}

fn is_named(center: &Value, name_or_id: &Value) -> bool {
    !name_or_id.is_null() && [&center["id"], &center["value"]].contains(&name_or_id)
}

/// Moves the object to the planned default, unless it is in a cost center that somebody chose for it.
async fn move_from(apply: &mut Apply, current: &Value) -> Result<()> {
    let object = Taggable::new(apply.resource, &apply.state);
    let wanted = apply.planned[DEFAULT].clone();
    let leaves = is_named(current, &apply.prior[DEFAULT]) && !is_named(current, &wanted);
    if leaves {
        object.detach(&apply.session, &DETACH, &current["id"]).await.map_err(|error| apply.failed(&error))?;
        apply.state.set(DEFAULT, Value::Null);
    }
    if !wanted.is_null() && (leaves || current.is_null()) {
        let id = default_id(apply).await?;
        object.attach(&apply.session, &ATTACH, &id).await.map_err(|error| apply.failed(&error))?;
    }
    apply.state.set(DEFAULT, wanted);
    Ok(())
}

async fn default_id(apply: &Apply) -> Result<Value> {
    let sought = &apply.session.settings[DEFAULT];
    let find = async || {
        let centers = taggable::list_all(&apply.session, &list_cost_centers::OPERATION).await;
        let centers = centers.map_err(|error| apply.failed(&error))?;
        let ids: Vec<_> =
            centers.iter().filter(|it| is_named(it, sought)).map(|it| it["id"].clone()).collect();
        let fault = match &ids[..] {
            [only] => return Ok(only.clone()),
            [] => {
                let near = closest(&sought.text(), centers.iter().filter_map(|it| it["value"].as_str()));
                let advice = near.map(|near| format!(" Did you mean {near:?}?")).unwrap_or_default();
                format!("no cost center has that name or id.{advice}")
            }
            _ => format!("several have that name. Set it to one of {}.", Value::List(ids)),
        };
        Err(apply.error(format!("The provider's `{DEFAULT}` is {sought}, but {fault}")))
    };
    DEFAULT_ID.get(&apply.session).get_or_try_init(find).await.cloned()
}
