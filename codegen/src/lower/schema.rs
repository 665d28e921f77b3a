//! What lowering any kind of type has in common.

use std::collections::BTreeMap;

use tfsmith_model::{
    Attribute, Check, Condition, Literal, Mode, Returns, Rule, Schema, child_pointer, leak_str,
};

use super::operations::Usage;
use super::{Context, behaviour, conditions, history, rules};
use crate::overrides::{Kind, Node};

pub const SCHEMA_KEYS: &[&str] = &[
    "attributes",
    "category",
    "deprecated",
    "description",
    "envelope",
    "flatten",
    "ignore",
    "operations",
    "rules",
    "uses",
];

/// One type on its way into the model.
pub struct Lowering<'a> {
    pub context: &'a Context,
    pub node: &'a Node,
    /// The full type name.
    pub name: &'static str,
    pub rules: Vec<Rule>,
    /// The operations that shims name.
    pub sides: BTreeMap<&'static str, Usage>,
    pub history: history::Declared,
    pub count: usize,
    pub is_past_limits: bool,
    /// Attributes that the overrides mention, with the values that they are compared with. They are
    /// checked once all attributes exist.
    references: Vec<(Node, &'static str, Vec<Literal>)>,
}

impl<'a> Lowering<'a> {
    pub fn new(context: &'a Context, kind: Option<Kind>, name: &'static str, node: &'a Node) -> Self {
        let (rules, sides, count, is_past_limits, references) = Default::default();
        let provider = context.overrides.provider.clone();
        let history = history::Declared { kind, node: node.clone(), provider, attributes: Vec::new() };
        Self { context, node, name, rules, sides, history, count, is_past_limits, references }
    }

    /// The operation that has this role in `operations`.
    pub fn operation(&self, role: &str) -> Option<Usage> {
        self.context.usage(
            &self.node.get("operations")?.get(role)?,
            role == "list",
            self.node.text("envelope"),
        )
    }

    /// An `envelope` that none of the type's operations has is a mistake.
    fn check_envelope(&self, usages: &[(&str, &Option<Usage>)]) {
        let Some((node, name)) = self.node.get("envelope").zip(self.node.text("envelope")) else { return };
        let unwraps = |usage: &Usage| {
            let inside = format!("{}/", child_pointer("/body", name));
            matches!(usage.call.returns, Returns::Inside(_))
                || usage
                    .request
                    .fields
                    .values()
                    .flat_map(|field| &field.places)
                    .any(|it| it.starts_with(&inside))
        };
        if !usages.iter().filter_map(|(_, usage)| usage.as_ref()).any(unwraps) {
            node.error(
                format!("no request or answer is wrapped in `{name}`"),
                "correct `envelope`, or remove it",
            );
        }
    }

    /// Whether each role that `operations` names was found. If not, more errors would only be echoes.
    pub fn has_all(&self, roles: &[(&str, &Option<Usage>)]) -> bool {
        let Some(operations) = self.node.require("operations") else { return false };
        self.check_envelope(roles);
        let known: Vec<_> = roles.iter().map(|(role, _)| *role).collect();
        let is_found = |name: &str| roles.iter().any(|(role, usage)| *role == name && usage.is_some());
        operations.only(&[&known]).entries().iter().all(|(role, _)| is_found(role))
    }

    pub fn refer(&mut self, node: &Node, path: &'static str) -> &'static str {
        self.references.push((node.clone(), path, Vec::new()));
        path
    }

    pub fn pointer(&mut self, node: &Node, path: &'static str, compared_with: &[Literal]) -> &'static str {
        self.references.push((node.clone(), path, compared_with.to_vec()));
        leak_str(path.split('.').fold(String::new(), |parent, step| child_pointer(&parent, step)))
    }

    /// A condition on the type's attributes.
    pub fn condition(&mut self, node: &Node) -> Condition {
        conditions::parse(node, &mut |node, path, literals| self.pointer(node, path, literals))
    }

    /// Adds an attribute that no field stands behind.
    pub fn add(&self, attributes: &mut Vec<Attribute>, attribute: Attribute) {
        let name = attribute.name;
        if attributes.iter().any(|other| other.name == name) {
            let help = format!("rename the API's field with `attributes: {{ NEW_NAME: {{ api: {name} }} }}`");
            self.node
                .error(format!("the generator needs the name `{name}` for an attribute of its own"), help);
        } else {
            attributes.push(attribute);
        }
    }

    pub fn finish(mut self, mut attributes: Vec<Attribute>, summary: Option<&'static str>) -> Schema {
        let node = self.node;
        for index in 0..attributes.len() {
            let attribute = attributes[index];
            self.rules.extend(rules::implied(&attribute));
            if attribute.has_write_only {
                behaviour::write_only_companions(&attribute)
                    .into_iter()
                    .for_each(|it| self.add(&mut attributes, it));
                if !attribute.is_read_back() {
                    // It has to become null when the write-only form takes over.
                    attributes[index].mode = Mode::Optional;
                }
            }
        }
        let declared: Vec<_> = node.joined_list("rules").iter().flat_map(|rule| self.rule(rule)).collect();
        node.list("uses").iter().for_each(|operation| self.context.offer_to_hooks(operation));
        let history = history::lower(&self.history, self.name, &mut attributes);
        attributes.sort_by_key(|attribute| attribute.name);
        for (node, path, literals) in self.references.iter().filter(|_| !self.is_past_limits) {
            check_reference(&attributes, node, path, literals);
        }
        Schema {
            name: self.name,
            description: node.prose("description").or(summary).unwrap_or_default(),
            deprecated: node.prose("deprecated"),
            attributes: attributes.leak(),
            rules: [declared, self.rules].concat().leak(),
            history,
        }
    }
}

fn check_reference(attributes: &[Attribute], node: &Node, path: &str, literals: &[Literal]) {
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match attributes.iter().find(|attribute| attribute.name == step) {
        None => node.unknown("attribute", step, &attributes.iter().map(|it| it.name).collect::<Vec<_>>()),
        Some(attribute) if !rest.is_empty() => {
            check_reference(attribute.kind.members(), node, rest, literals)
        }
        Some(attribute) => {
            let allowed = attribute
                .checks
                .iter()
                .find_map(|it| if let Check::OneOf(all) = it { Some(*all) } else { None });
            conditions::check_literals(node, literals, allowed);
        }
    }
}
