//! `max_hourly_cost`: refuses a plan that raises the configuration's total past it.
//!
//! Terraform plans one resource at a time, in any order, and never says which is the last. So each plan is entered
//! in a ledger, and the ledger is judged each time. The last one sees the whole, so nothing slips through. An
//! earlier one may see a rise that a later one makes up for, so it refuses only once no more are coming.

use std::time::Duration;

use parking_lot::Mutex;
use tfsmith_runtime::engine::{Apply, Behaviour, Occasion, Plan, Reading, Verb};
use tfsmith_runtime::mapping::keys;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::{Session, Store};
use tfsmith_runtime::{Diagnostic, Result, async_trait};

use super::demand::{Bound, Demand, Product};
use super::dollars::Dollars;
use super::estimate::HOURLY_COST;
use super::ledger::{Item, Ledger, Objection, Quote};
use super::price;

const SETTING: &str = "max_hourly_cost";
/// How long Terraform must have asked nothing else, before it is taken to have nothing else to ask.
const LULL: Duration = Duration::from_secs(3);

const BOOKS: Store<Mutex<Books>> = Store::named("budget");

#[derive(Default)]
struct Books {
    ledger: Ledger,
    phase: Phase,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Phase {
    #[default]
    Open,
    /// One plan has an objection and waits for the others, which go on.
    Deciding,
    /// The plan was refused, which needs saying only once. Or it has passed, and this is its apply, which sees only
    /// the resources that change.
    Closed,
}

pub struct Budget;

#[async_trait]
impl Behaviour for Budget {
    fn applies_to(&self, resource: &Resource) -> bool {
        Product::of(resource).is_some()
    }

    /// A tainted object is planned as if it didn't exist, so only its refresh shows what its replacement saves.
    fn observe(&self, reading: &mut Reading) {
        let Reading { session, resource, ref state, .. } = *reading;
        if is_set(session) && reading.occasion == Occasion::Refresh {
            let before = Quote {
                demand: Demand::stored(resource, state, Bound::Most),
                price: Dollars::of(&state[HOURLY_COST]).ok_or_else(String::new),
            };
            let key = Some(key(resource, &keys::key(resource, state)));
            let item = Item { key, label: label(resource, state), before, after: Quote::NOTHING };
            BOOKS.get(session).lock().ledger.enter(item);
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        if !is_set(plan.session) {
            return Vec::new();
        }
        let item = item(plan).await;
        let warning = item.after.price.as_ref().err().map(|why| {
            Diagnostic::warning(format!("`{SETTING}` can't count {}", item.label), why)
                .and("A plan that may raise the total is refused for as long as this lasts.")
        });
        BOOKS.get(plan.session).lock().ledger.enter(item);
        Vec::from_iter(refusal(plan.session).await.or(warning))
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        BOOKS.get(&apply.session).lock().phase = Phase::Closed;
        Ok(())
    }
}

fn is_set(session: &Session) -> bool {
    !session.settings[SETTING].is_null()
}

async fn item(plan: &Plan<'_>) -> Item {
    let Plan { session, resource, prior, .. } = *plan;
    let (key, before) = if plan.verb == Verb::Create {
        let key = plan.predecessor.as_ref().map(|id| key(resource, id));
        let before = key.as_ref().and_then(|key| BOOKS.get(session).lock().ledger.before(key));
        (key, before.unwrap_or(Quote::NOTHING))
    } else {
        let demand = Demand::stored(resource, prior, Bound::Most);
        let listed = price::look_up(session, demand.as_ref()).await;
        let price = listed.or_else(|why| Dollars::of(&prior[HOURLY_COST]).ok_or(why));
        (Some(key(resource, &keys::key(resource, prior))), Quote { demand, price })
    };
    // The new half of a replacement is planned next, as a create.
    if plan.verb != Verb::Create && !plan.is_in_place() {
        return Item { key, label: label(resource, prior), before, after: Quote::NOTHING };
    }
    let demand = Demand::planned(plan, Bound::Most);
    let after = if demand.is_some() && demand == before.demand {
        before.clone()
    } else {
        Quote { price: price::look_up(session, demand.as_ref()).await, demand }
    };
    Item { key, label: label(resource, &plan.intent.state), before, after }
}

async fn refusal(session: &Session) -> Option<Diagnostic> {
    let (books, limit) = (BOOKS.get(session), Dollars::of(&session.settings[SETTING]));
    {
        let mut books = books.lock();
        books.ledger.objection(limit).filter(|_| books.phase == Phase::Open)?;
        books.phase = Phase::Deciding;
    }
    session.activity.lull(LULL).await;

    let mut books = books.lock();
    if books.phase == Phase::Closed {
        return None;
    }
    let objection = books.ledger.objection(limit);
    books.phase = if objection.is_some() { Phase::Closed } else { Phase::Open };
    Some(explain(&books.ledger, objection?, limit))
}

fn explain(ledger: &Ledger, objection: Objection, limit: Option<Dollars>) -> Diagnostic {
    let unchecked =
        |why: String| Diagnostic::error(format!("The plan can't be checked against `{SETTING}`"), why);
    match (objection, limit) {
        (_, None) => unchecked("The plan may raise the cost, and the setting is not known until the apply.".into()),
        (Objection::Unpriced, _) => unchecked(format!(
            "The plan may raise the cost, and these have no price:\n{}",
            ledger.unpriced().join("\n")
        )),
        (Objection::Over(total), Some(limit)) => Diagnostic::error(
            format!("The plan exceeds `{SETTING}`"),
            format!(
                "It raises the cost to at least {total} an hour, and the limit is {limit}. The largest items:\n{}",
                ledger.largest().join("\n")
            ),
        )
        .and(
            "Resources that wait for this one are not counted yet. If the plan makes one of those cheaper, apply \
             that change first.",
        ),
    }
}

fn key(resource: &Resource, id: &str) -> String {
    format!("{} {id}", resource.schema.name)
}

/// Terraform doesn't tell a provider a resource's address.
fn label(resource: &Resource, attributes: &Value) -> String {
    match attributes["name"].as_str() {
        Some(name) => format!("{} {name:?}", resource.schema.name),
        None => resource.schema.name.to_owned(),
    }
}
