//! What an attribute's entry says after its description: the values that it takes, and what changing it does.

use tfsmith_model::{
    Attribute, Check, Condition, OnChange, OnRemoval, Provider, Resource, Type, UpdateStyle,
};

use super::words::{names, series};

/// Whose attributes they are.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Provider(&'a Provider),
    Resource(&'a Resource),
    /// A type that nothing changes in place.
    Other,
}

pub fn of(attribute: &Attribute, owner: Owner) -> Vec<String> {
    let mut facts = values(attribute);
    if let Owner::Provider(provider) = owner
        && let Some(variable) = provider.environment_variable(attribute.name)
    {
        facts.push(format!("Can also be set through `{variable}`."));
    }
    facts.extend(attribute.default.map(|default| format!("Defaults to `{}`.", default.value().text())));
    facts.extend(reading(attribute));
    if let Owner::Resource(resource) = owner
        && attribute.is_settable()
    {
        facts.extend(changing(attribute, resource));
        facts.extend(removing(attribute, resource));
    }
    facts
}

fn values(attribute: &Attribute) -> Vec<String> {
    let mut facts = Vec::new();
    if attribute.kind == Type::Json {
        facts.push("Anything but a string is encoded as JSON.".to_owned());
    }
    facts.extend(must("Must", attribute.checks));
    for check in attribute.checks {
        if let Check::Each(each) = check {
            facts.extend(must("Each element must", each));
        }
    }
    if attribute.is_settable() && attribute.only_when != Condition::ALWAYS {
        facts.push(format!("Can be set only when {}.", attribute.only_when));
    }
    if attribute.catalog.is_some() {
        facts.push("A new value is checked against the catalog at plan time.".to_owned());
    }
    facts
}

fn reading(attribute: &Attribute) -> Vec<String> {
    let mut facts = Vec::new();
    if !attribute.hidden_keys.is_empty() {
        facts.push(format!(
            "Leaves out {} unless configured.",
            names(attribute.hidden_keys.iter().copied(), "and")
        ));
    }
    if attribute.gauge {
        facts.push("As of the last write or start, unless `live_attributes` is set.".to_owned());
    }
    if attribute.live {
        facts.push("Null when `live_attributes` is false.".to_owned());
    }
    facts
}

fn changing(attribute: &Attribute, resource: &Resource) -> Vec<String> {
    let mut facts = Vec::new();
    let transitions = resource.run_state.filter(|it| it.attribute == attribute.name).map(|it| it.transitions);
    let is_written = !attribute.update.is_empty() || attribute.hook.is_some() || transitions.is_some();
    if attribute.on_change == OnChange::Replace {
        facts.push(match resource.data_loss {
            None => "Changing it replaces the resource.".to_owned(),
            Some((Condition::ALWAYS, loss)) => format!("Changing it replaces the resource. {loss}"),
            Some((when, _)) => format!("Changing it replaces the resource, which destroys data if {when}."),
        });
    } else if is_written {
        facts.push("Changes in place.".to_owned());
        if attribute.disruptive {
            facts.extend(resource.disruption.map(str::to_owned));
        }
        facts.extend(transitions.into_iter().flatten().filter_map(|it| it.data_loss).map(str::to_owned));
    }
    if let OnChange::ReplaceWhen(when) = attribute.on_change {
        facts.push(format!("Setting it replaces an object on which {when}."));
    }
    if let Some(other) = attribute.pending_until {
        facts.push(format!("The API shows a new value only once `{other}` has changed."));
    }
    if attribute.grow_only {
        facts.push("It can only grow.".to_owned());
    }
    if attribute.update_style == UpdateStyle::Merge {
        facts.push("Keys that the configuration never held are left alone.".to_owned());
    }
    facts
}

fn removing(attribute: &Attribute, resource: &Resource) -> Vec<String> {
    let effect = match attribute.on_removal {
        OnRemoval::Forget => return Vec::new(),
        OnRemoval::Reset(_) if attribute.update_style == UpdateStyle::Merge => None,
        OnRemoval::Reset(value) if Some(value) == attribute.default => {
            Some("Removing it restores the default.")
        }
        OnRemoval::Reset(_) => Some("Removing it clears it."),
        OnRemoval::Keep => Some("Removing it keeps the current value."),
    };
    let is_unreported = !attribute.is_read_back() && !resource.is_imperative();
    let import = is_unreported
        .then_some("The API does not report it, so after an import the configured value is taken as true.");
    effect.into_iter().chain(import).map(str::to_owned).collect()
}

/// Such as "Must be a whole number, at least 1 and at most 8."
fn must(subject: &str, checks: &[Check]) -> Option<String> {
    let own = checks.iter().filter(|check| !matches!(check, Check::Each(_)));
    let mut phrases: Vec<_> = own.map(Check::to_string).collect();
    if phrases.iter().all(|phrase| phrase.starts_with("be ")) {
        phrases.iter_mut().skip(1).for_each(|phrase| phrase.replace_range(.."be ".len(), ""));
    }
    (!phrases.is_empty()).then(|| format!("{subject} {}.", series(&phrases, "and")))
}
