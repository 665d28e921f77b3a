//! Rules between attributes. Each form comes down to a condition under which the rule is broken.

use tfsmith_model::{Attribute, Condition, Mode, Rule, UpdateStyle, dotted, leak, leak_str};

use super::conditions::{not, only_or};
use super::schema::Lowering;
use crate::overrides::Node;

const LIST_FORMS: &[&str] = &["exactly_one_of", "at_least_one_of", "at_most_one_of", "together"];

impl Lowering<'_> {
    pub fn rule(&mut self, node: &Node) -> Vec<Rule> {
        node.only(&[LIST_FORMS, &["when", "require", "refuse", "message", "stored", "on_create"]]);
        let mut rules = match LIST_FORMS.iter().find_map(|form| Some((*form, node.get(form)?))) {
            Some((form, list)) => {
                let mut pointer = |item: &Node| item.as_text().map(|name| self.pointer(item, name, &[]));
                listed(form, &list.items().iter().filter_map(&mut pointer).collect::<Vec<_>>())
            }
            None => Vec::from_iter(self.conditional(node)),
        };
        for rule in &mut rules {
            rule.message = node.prose("message").unwrap_or(rule.message);
            rule.stored = node.flag("stored");
            rule.on_create = node.flag("on_create");
        }
        rules
    }

    fn conditional(&mut self, node: &Node) -> Option<Rule> {
        let when = node.get("when").map(|when| self.condition(&when));
        let (fault, message) = match (node.get("require"), node.get("refuse")) {
            (Some(required), None) => {
                let required = self.condition(&required);
                (not(required), format!("the configuration is valid only if {required}."))
            }
            (None, Some(refused)) => {
                let refused = self.condition(&refused);
                (refused, format!("the configuration is not valid if {refused}."))
            }
            _ => {
                node.error(
                    "this rule says nothing",
                    format!("give it `require`, `refuse` or one of {}", LIST_FORMS.join(", ")),
                );
                return None;
            }
        };
        let message =
            when.map_or_else(|| format!("T{}", &message[1..]), |when| format!("When {when}, {message}"));
        Some(rule(when.into_iter().chain([fault]).collect(), fault.pointers().first()?, message))
    }
}

pub fn listed(form: &str, pointers: &[&'static str]) -> Vec<Rule> {
    let names: Vec<_> = pointers.iter().map(|pointer| format!("`{}`", dotted(pointer))).collect();
    let Some((last, others)) = names.split_last() else { return Vec::new() };
    let names = format!("{} and {last}", others.join(", "));
    let present = || pointers.iter().map(|pointer| Condition::Present(pointer));
    let any_of = |count| only_or(present().take(count).collect(), Condition::Any);
    let mut rules = Vec::new();
    if matches!(form, "exactly_one_of" | "at_least_one_of") {
        rules.push(rule(present().map(not).collect(), pointers[0], format!("Set one of {names}.")));
    }
    for (index, (pointer, this)) in pointers.iter().zip(present()).enumerate() {
        match form {
            "together" => rules.push(rule(
                vec![not(this), any_of(pointers.len())],
                pointer,
                format!("Set {names} together."),
            )),
            "exactly_one_of" | "at_most_one_of" if index > 0 => {
                rules.push(rule(vec![this, any_of(index)], pointer, format!("Set only one of {names}.")));
            }
            _ => {}
        }
    }
    rules
}

/// The rules that an attribute's own keys imply.
pub fn implied(attribute: &Attribute) -> Vec<Rule> {
    let pointer = |name: &str| leak_str(format!("/{name}"));
    let (name, at) = (attribute.name, pointer(attribute.name));
    let mut rules = Vec::new();
    if attribute.only_when != Condition::ALWAYS && attribute.is_settable() {
        let message = format!("`{name}` can be set only when {}.", attribute.only_when);
        rules.push(rule(vec![Condition::Present(at), not(attribute.only_when)], at, message));
    }
    if attribute.has_write_only {
        let (twin, version) = (attribute.write_only_name(), attribute.write_only_version_name());
        if attribute.update_style != UpdateStyle::Merge {
            let pair = [at, pointer(&twin)];
            if attribute.mode == Mode::Required {
                // No read shows a secret, so a configuration generated for an import has neither.
                let needed = listed("at_least_one_of", &pair);
                rules.extend(needed.into_iter().map(|rule| Rule { on_create: true, ..rule }));
            }
            rules.extend(listed("at_most_one_of", &pair));
        }
        // An empty map counts as set here, so that the last key can be removed without touching the version.
        let is_unset = Condition::Not(leak(Condition::Is(pointer(&twin), tfsmith_model::Check::MinItems(0))));
        let message = format!("`{version}` means nothing without `{twin}`.");
        rules.push(rule(vec![Condition::Present(pointer(&version)), is_unset], pointer(&version), message));
    }
    rules
}

fn rule(all: Vec<Condition>, at: &'static str, message: String) -> Rule {
    Rule { broken_when: only_or(all, Condition::All), at, message: leak_str(message), ..Rule::BLANK }
}
