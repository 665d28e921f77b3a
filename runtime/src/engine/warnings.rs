//! What a plan does that Terraform's own display doesn't show.

use tfsmith_model::{Attribute, Resource, UpdateStyle, Value};

use super::equivalence::equivalent;
use super::intent::{Intent, Step};
use super::private::Private;
use super::{observe, remote};
use crate::Diagnostic;
use crate::http::Patience;
use crate::session::Session;

pub fn consequences(
    resource: &Resource,
    prior: &Value,
    config: &Value,
    private: &Private,
    intent: &Intent,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    // Terraform folds warnings with the same summary into one, so each summary names its object.
    let object = remote::describe(resource, prior);
    let mut warn = |attributes: Vec<&Attribute>, summary: String, detail: &dyn Fn(&str) -> String| {
        if let Some(first) = attributes.first() {
            found.push(Diagnostic::warning(summary, detail(&names(&attributes))).on(first.name));
        }
    };

    let replacing: Vec<_> = intent.with_step(Step::Replace).collect();
    if !replacing.is_empty() {
        if let Some((_, loss)) = resource.data_loss.filter(|(holds_data, _)| holds_data.holds(prior)) {
            let summary = format!("Replacing {object} destroys data");
            warn(replacing, summary, &|names| format!("A change to {names} replaces it. {loss}"));
        }
        return found;
    }
    if let Some(run_state) = resource.run_state
        && let Some((attribute, wanted)) = intent.sent().find(|(it, _)| it.name == run_state.attribute)
        && let Some(transition) = run_state.transitions.iter().find(|it| it.to.value() == *wanted)
        && let Some(loss) = transition.data_loss
    {
        warn(vec![attribute], format!("Making {object} {} destroys data", wanted.text()), &|_| {
            loss.to_owned()
        });
    }
    if let Some(disruption) = resource.disruption {
        let disruptive = intent.sent().map(|(attribute, _)| attribute).filter(|it| it.disruptive).collect();
        let summary = format!("Updating {object} destroys data");
        warn(disruptive, summary, &|names| format!("The plan changes {names}. {disruption}"));
    }
    warn(
        intent.with_step(Step::Stuck).collect(),
        format!("A removed argument stays in effect on {object}"),
        &|names| {
            format!(
                "The API can't clear {names} in place, so the object keeps its current value. Put it back in the \
             configuration, or be rid of it by replacing the object with `terraform apply -replace`."
            )
        },
    );
    warn(
        intent.with_step(Step::Adopt).collect(),
        format!("Recording arguments of {object} without sending them"),
        &|names| {
            format!(
                "The API can't report {names}, and the object was imported or upgraded, so the configured value is \
             taken as true, and later changes are enforced. If it is not true, use `terraform apply -replace`."
            )
        },
    );
    for attribute in resource.schema.attributes.iter().filter(|it| it.update_style == UpdateStyle::Merge) {
        let (name, secret) = (attribute.name, &config[&attribute.write_only_name()]);
        let is_foreign = |key: &str| secret[key].is_null() && private.owned(name).all(|owned| owned != key);
        let held = prior[name].entries().keys().map(String::as_str);
        let leaving: Vec<_> =
            held.filter(|key| intent.state[name][key].is_null() && is_foreign(key)).collect();
        if !leaving.is_empty() {
            warn(vec![attribute], format!("Keys of {object} leave state but stay on the object"), &|names| {
                format!(
                    "No apply of this configuration set {} in {names}, so Terraform only stops tracking them. \
                     To delete a key, configure it, apply, and then remove it.",
                    leaving.join(", ")
                )
            });
        }
    }
    found
}

/// A singleton always exists, so "creating" it overwrites what is there.
pub async fn overwrite(session: &Session, resource: &'static Resource, config: &Value) -> Option<Diagnostic> {
    if !resource.is_singleton() {
        return None;
    }
    let object = remote::fetch(session, resource, config, Patience::Brief).await.ok()??;
    let current = observe::attributes(resource.schema.attributes, &object, &Value::Null);
    let lost = resource.schema.attributes.iter().filter(|it| it.is_sent()).find_map(|attribute| {
        let (wanted, current) = (&config[attribute.name], &current[attribute.name]);
        let one = |item: &Value| Value::List(vec![item.clone()]);
        let is_kept =
            |item: &&Value| wanted.items().iter().any(|it| equivalent(attribute, &one(it), &one(item)));
        let lost = match current {
            Value::List(items) => Value::List(items.iter().filter(|item| !is_kept(item)).cloned().collect()),
            _ if equivalent(attribute, wanted, current) => Value::Null,
            _ => current.clone(),
        };
        (!wanted.is_null() && !lost.is_empty()).then_some((attribute, lost))
    });
    let (attribute, lost) = lost?;
    let detail = format!(
        "It exists already, and this plan may drop from `{}`: {}\n\nTo keep that, add it to the configuration.",
        attribute.name,
        shown(attribute, &lost)
    );
    Some(
        Diagnostic::warning(format!("Creating {} overwrites it", resource.schema.name), detail)
            .on(attribute.name),
    )
}

pub fn names(attributes: &[&Attribute]) -> String {
    attributes.iter().map(|attribute| format!("`{}`", attribute.name)).collect::<Vec<_>>().join(", ")
}

/// A value as a message may show it. A map shows only its keys, since its values are often secrets.
pub fn shown(attribute: &Attribute, value: &Value) -> String {
    match value {
        _ if attribute.sensitive || attribute.kind.members().iter().any(|member| member.sensitive) => {
            "(sensitive)".to_owned()
        }
        Value::Map(entries) if attribute.kind.element().is_some() => {
            format!("{{{}}}", entries.keys().map(|key| format!("{key} = …")).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

/// One line for each attribute, with the value that the object has and the one that is configured.
pub fn both_values(attributes: &[&Attribute], prior: &Value, planned: &Value) -> String {
    let line = |attribute: &&Attribute| {
        let [has, wants] = [prior, planned].map(|values| shown(attribute, &values[attribute.name]));
        format!("  {}\n    the object has:     {has}\n    the plan asks for:  {wants}", attribute.name)
    };
    attributes.iter().map(line).collect::<Vec<_>>().join("\n")
}
