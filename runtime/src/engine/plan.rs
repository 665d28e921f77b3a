//! Plans a change, and refuses one that is bound to fail.

use tfsmith_model::{Attribute, Resource, Source, Value, dotted};

use super::intent::{self, Intent, Step};
use super::private::Private;
use super::{adopt, catalog, dependents, remote, secrets, upgrade, validate, warnings};
use crate::Diagnostic;
use crate::session::Session;

#[derive(Default)]
pub struct Plan {
    pub state: Value,
    pub replace: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub private: Private,
}

pub async fn plan(
    session: &Session,
    resource: &'static Resource,
    prior: &Value,
    config: &Value,
    private: &Private,
) -> Plan {
    if config.is_null() {
        return Plan { private: private.clone(), ..Plan::default() };
    }
    let mut diagnostics = catalog::check(session, resource.schema.attributes, config, prior).await;
    diagnostics.extend(secrets::guard(session, resource, prior, config, private));
    if prior.is_null() {
        let broken =
            resource.schema.rules.iter().filter(|rule| rule.on_create && rule.broken_when.holds(config));
        diagnostics.extend(broken.map(validate::broken));
        diagnostics.extend(warnings::overwrite(session, resource, config).await);
        if let Some(predecessor) = &private.planned_for {
            dependents::note_replaced(session, predecessor);
        }
        return Plan { state: intent::creation(resource, config), diagnostics, ..Plan::default() };
    }

    let mut intent = intent::update(resource, prior, config, private);
    dependents::follow_replacements(session, prior, &mut intent);
    let replace: Vec<_> =
        intent.with_step(Step::Replace).flat_map(|attribute| shown_as(attribute, config)).collect();
    let refusal = upgrade::guard(session, resource, prior, &intent)
        .or_else(|| adopt::guard(resource, prior, private, &intent));
    match refusal {
        Some(refusal) => diagnostics.push(refusal),
        None => diagnostics.extend(warnings::consequences(resource, prior, config, private, &intent)),
    }
    if replace.is_empty() {
        diagnostics.extend(locked(resource, prior, &intent));
        shrinkage(resource.schema.attributes, &intent.state, prior, "", &mut diagnostics);
        let broken =
            resource.schema.rules.iter().filter(|rule| rule.stored && rule.broken_when.holds(&intent.state));
        diagnostics.extend(broken.filter(|_| intent.sent().next().is_some()).map(|rule| {
            validate::broken(rule)
                .and("The object already has one of them. Set that one to an empty value to clear it.")
        }));
    }
    let ignored = resource.schema.attributes.iter().filter(|it| secrets::are_ignored(it, config));
    let ignored = ignored.map(Attribute::write_only_name).collect();
    let private = Private { planned_for: Some(remote::key(resource, prior)), ignored, ..private.clone() };
    Plan { state: intent.state, replace, diagnostics, private }
}

/// Terraform replaces only for a path whose value changes, which a write-only one never does.
fn shown_as(attribute: &Attribute, config: &Value) -> Vec<String> {
    let version = attribute.write_only_version_name();
    let mut names = vec![attribute.name.to_owned()];
    names.extend((attribute.has_write_only && !config[&version].is_null()).then_some(version));
    names
}

fn locked(resource: &Resource, prior: &Value, intent: &Intent) -> Option<Diagnostic> {
    let stays_on = |name| prior[name] == true.into() && intent.state[name] == true.into();
    let lock = resource.schema.attributes.iter().find(|it| it.lock && stays_on(it.name))?.name;
    let transitions = resource.run_state.map_or(&[][..], |run_state| run_state.transitions);
    let is_harmful = |(attribute, value): &(&Attribute, &Value)| {
        let is_run_state = resource.run_state.is_some_and(|it| it.attribute == attribute.name);
        // The first wish for a state may be the one that the object is in already.
        let stops = is_run_state
            && !prior[attribute.name].is_null()
            && transitions.iter().any(|it| it.data_loss.is_some() && it.to.value() == **value);
        stops || attribute.disruptive && value.is_known()
    };
    let (changed, _) = intent.sent().find(is_harmful)?;
    let detail = format!(
        "`{}` can't change while `{lock}` is true. Set `{lock} = false` with this change.",
        changed.name
    );
    Some(
        Diagnostic::error(format!("{} is locked", remote::describe(resource, prior)), detail)
            .on(changed.name),
    )
}

fn shrinkage(
    declared: &[Attribute],
    planned: &Value,
    prior: &Value,
    parent: &str,
    found: &mut Vec<Diagnostic>,
) {
    for attribute in declared.iter().filter(|it| it.is_settable() && matches!(it.source, Source::Api(_))) {
        let (planned, prior) = (&planned[attribute.name], &prior[attribute.name]);
        let pointer = || format!("{parent}/{}", attribute.name);
        if attribute.grow_only && planned.as_f64().zip(prior.as_f64()).is_some_and(|(new, old)| new < old) {
            let name = dotted(&pointer());
            let detail = format!(
                "`{name}` is {prior} and can't go down to {planned}. To start again with a smaller one, and lose \
                 what this one holds, run `terraform taint` on the resource."
            );
            found.push(Diagnostic::error(format!("{name} can only grow"), detail).at(pointer()));
        }
        if let members @ [_, ..] = attribute.kind.members() {
            shrinkage(members, planned, prior, &pointer(), found);
        }
    }
}
