//! What depends on an attribute's siblings: the arm of a union, and what must travel with it.

use std::collections::BTreeSet;

use tfsmith_model::{Attribute, Check, Condition, EVERY_UPDATE, Rule, Target, leak_str};

use super::binding::Binding;
use super::conditions::not;
use super::fields::Found;
use super::level::Level;
use super::rules::{pointer_to, rule};
use super::views::View;

/// One attribute among those of its object.
pub struct Siblings<'a> {
    pub own: &'a Binding,
    pub all: &'a [Binding],
}

impl Siblings<'_> {
    /// Completes the attribute, and gives the rules that its arms imply.
    pub fn link(&self, attribute: &mut Attribute, level: &Level) -> Vec<Rule> {
        self.refuse_shared_fields();
        attribute.create = self.targets_by_arm(View::Create).unwrap_or(attribute.create);
        attribute.update = self.targets_by_arm(View::Update).unwrap_or(attribute.update);
        if !level.is_top() {
            return Vec::new();
        }
        attribute.send_with = self.send_with(attribute.send_with);
        self.arm_rules(attribute.name)
    }

    /// The other attributes that have such a field in this view.
    fn owners(&self, view: View, is_wanted: impl Fn(&Found) -> bool) -> Vec<&'static str> {
        let others = self.all.iter().filter(|other| other.name != self.own.name);
        others
            .filter(|other| other.fields[view].iter().any(&is_wanted))
            .map(|it| leak_str(&it.name))
            .collect()
    }

    /// The condition under which a request takes the arm that has this field.
    fn arm(&self, view: View, found: &Found) -> Option<Condition> {
        let (discriminator, values) = found.arm.as_ref()?;
        let tag = *self.owners(view, |other| other.path == *discriminator).first()?;
        Some(Condition::Is(pointer_to(tag), Check::OneOf(values.clone().leak())))
    }

    /// The fields of this view, if there are several to choose between.
    fn alternatives(&self, view: View) -> &[Found] {
        let fields = &self.own.fields[view];
        if fields.len() > 1 { fields } else { &[] }
    }

    fn targets_by_arm(&self, view: View) -> Option<&'static [Target]> {
        let mut targets = Vec::new();
        for found in self.alternatives(view) {
            let when = self.arm(view, found).unwrap_or(Condition::ALWAYS);
            targets.extend(found.places.iter().map(|at| Target { at: leak_str(at), when }));
        }
        (!targets.is_empty()).then(|| &*targets.leak())
    }

    fn arm_rules(&self, name: &'static str) -> Vec<Rule> {
        let mut rules = Vec::new();
        for found in self.alternatives(View::Create) {
            let Some(when) = self.arm(View::Create, found) else { continue };
            let at = pointer_to(name);
            for check in &found.shape.checks {
                let faults = vec![when, Condition::Present(at), not(Condition::Is(at, *check))];
                rules.push(rule(faults, at, format!("When {when}, `{name}` must {check}.")));
            }
        }
        rules
    }

    fn refuse_shared_fields(&self) {
        let Some(declared) = self.own.declared else { return };
        for view in View::REQUESTS {
            let is_same = |other: &Found| self.own.fields[view].iter().any(|found| found.path == other.path);
            if let Some(other) = self.owners(view, is_same).first() {
                let help = "remove one, or make it `computed`";
                declared.place.error(format!("`{other}` writes the same field"), help);
            }
        }
    }

    /// The attributes whose update is refused without this one, besides the declared ones.
    fn send_with(&self, declared: &[&'static str]) -> &'static [&'static str] {
        let mut names = BTreeSet::from_iter(declared.iter().copied());
        for found in &self.own.fields.update {
            // A field of an arm travels with the rest of its union, as `scaling.delay` does with `scaling.type`.
            let union_depth = found.arm.as_ref().map(|(discriminator, _)| discriminator.len() - 1);
            match found.required_from.or(union_depth) {
                Some(0) => names.extend([EVERY_UPDATE]),
                Some(depth) => {
                    names.extend(
                        self.owners(View::Update, |other| other.path.starts_with(&found.path[..depth])),
                    );
                }
                None => {}
            }
            if !found.needed_by.is_empty() {
                names.extend(self.owners(View::Update, |other| found.needed_by.contains(&other.path)));
            }
        }
        Vec::from_iter(names).leak()
    }
}
