//! Checks new values against the API's own lists at plan time, before a mistake can bill.

use std::sync::Arc;

use async_trait::async_trait;
use tfsmith_model::{Attribute, Catalog, Operation, Type, Value, closest};
use tokio::sync::OnceCell;
use tokio::time::Instant;

use crate::engine::{Behaviour, Plan};
use crate::http::{ApiError, Pager, Patience, Request};
use crate::session::{Command, Session, Store, scope};
use crate::{Diagnostic, remote};

const ENTRIES: Store<OnceCell<Result<Arc<[Value]>, ApiError>>> = Store::named("catalog entries");

/// How often an apply asks for a catalog, not counting the tries that meet a rate limit.
const TRIES: u32 = 10;

pub struct Catalogs;

#[async_trait]
impl Behaviour for Catalogs {
    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let mut new_values = Vec::new();
        collect(plan.resource.schema.attributes, &[&plan.config], &[plan.prior], None, &mut new_values);
        let mut found = Vec::new();
        for (name, catalog, value) in new_values {
            let entries = read(plan.session, catalog.list).await.unwrap_or_else(|error| {
                let effect =
                    "Values are not checked against the catalog, so a mistake shows only during the apply.";
                found.extend(scope::warn_once(plan.session, &error, effect));
                Arc::default()
            });
            found.extend(objection(&catalog, &entries, value).map(|objection| objection.on(name)));
        }
        found
    }
}

/// What a catalog lists, read once in a session. One that can't be read is empty, and so objects to nothing.
pub async fn entries(session: &Session, list: &'static Operation) -> Arc<[Value]> {
    read(session, list).await.unwrap_or_default()
}

/// The [`entries`], or why there are none.
pub async fn read(session: &Session, list: &'static Operation) -> Result<Arc<[Value]>, ApiError> {
    let read = || async {
        let (mut failures, started) = (0, Instant::now());
        loop {
            let mut pager = Pager::new(Request::new(list).with(Patience::Brief));
            let client = session.client(list)?;
            let error = match pager.collect(client, usize::MAX).await {
                Ok(entries) => return Ok(entries.into()),
                Err(error) => error,
            };
            failures += u32::from(!error.is_rate_limited());
            let is_lasting =
                error.missing_scope().is_some() || failures == TRIES || session.stop.is_requested();
            // A plan does without the catalog, but an apply must come to the values that its plan took from it.
            if is_lasting || started.elapsed() > client.timeout() * 2 || !Command::current().applies {
                return Err(error);
            }
            session
                .stop
                .sleep(remote::poll_interval(if error.is_rate_limited() { 4 } else { failures / 4 }))
                .await;
        }
    };
    ENTRIES.get_for(session, list.constant).get_or_init(read).await.clone()
}

/// The [`entries`], for a step that can't wait. It is empty until they have been read.
pub fn already_read(session: &Session, list: &'static Operation) -> Arc<[Value]> {
    ENTRIES.get_for(session, list.constant).get().and_then(|read| read.clone().ok()).unwrap_or_default()
}

/// Gathers each configured value that has a catalog and that the object doesn't have already.
fn collect<'a>(
    declared: &'static [Attribute],
    configured: &[&'a Value],
    held: &[&Value],
    top: Option<&'static str>,
    found: &mut Vec<(&'static str, Catalog, &'a str)>,
) {
    fn values<'v>(objects: &[&'v Value], attribute: &Attribute) -> Vec<&'v Value> {
        let values = objects.iter().map(|object| &object[attribute.name]);
        match attribute.kind {
            Type::List(_) | Type::Set(_) => values.flat_map(Value::items).collect(),
            _ => values.collect(),
        }
    }
    for attribute in
        declared.iter().filter(|it| it.is_settable() && (it.catalog.is_some() || it.kind.nesting().is_some()))
    {
        let (configured, held) = (values(configured, attribute), values(held, attribute));
        let name = top.unwrap_or(attribute.name);
        if let Some(catalog) = attribute.catalog {
            let new =
                configured.iter().filter(|value| !held.contains(value)).filter_map(|value| value.as_str());
            found.extend(
                new.map(|value| (name, catalog, if attribute.trimmed { value.trim() } else { value })),
            );
        }
        collect(attribute.kind.members(), &configured, &held, Some(name), found);
    }
}

fn objection(catalog: &Catalog, entries: &[Value], value: &str) -> Option<Diagnostic> {
    let text = |entry: &Value, pointer| entry.at(pointer).as_str().map(str::to_owned);
    let mut spellings = Vec::new();
    for entry in entries {
        let Some(valid) = text(entry, catalog.value) else { continue };
        if valid == value {
            return None;
        }
        let names =
            std::iter::once(&catalog.value).chain(catalog.labels).filter_map(|label| text(entry, label));
        spellings.extend(names.map(|name| (name, valid.clone())));
    }
    if spellings.is_empty() {
        return None;
    }
    let near = closest(value, spellings.iter().map(|(name, _)| name.as_str()));
    let advice = match spellings.iter().find(|(name, _)| Some(name.as_str()) == near) {
        Some((_, valid)) => format!("Did you mean {valid:?}?"),
        None => {
            let valid: std::collections::BTreeSet<_> =
                spellings.iter().map(|(_, valid)| valid.as_str()).collect();
            format!("It has: {}.", Vec::from_iter(valid).join(", "))
        }
    };
    let noun = catalog.noun;
    Some(Diagnostic::error(
        format!("Unknown {noun}"),
        format!("The catalog has no {noun} {value:?}. {advice}"),
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_label_leads_to_its_value_and_an_empty_catalog_objects_to_nothing() {
        let catalog = Catalog { noun: "metal", value: "/id", labels: &["/name"], ..Catalog::BLANK };
        let entries = [Value::from(json!({ "id": "Au", "name": "gold" }))];
        assert_eq!(objection(&catalog, &entries, "Au"), None);
        assert!(objection(&catalog, &entries, "gold").unwrap().detail.ends_with(r#"Did you mean "Au"?"#));
        assert_eq!(objection(&catalog, &[], "gold"), None);
    }
}
