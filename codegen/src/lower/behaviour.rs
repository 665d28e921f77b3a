//! The override keys of an attribute: the exceptions to what the document implies.

use tfsmith_model::{
    Attribute, Catalog, Check, EVERY_UPDATE, Freshness, Literal, Mode, OnChange, OnRemoval, Source, Type,
    UpdateStyle, leak_str,
};

use super::attribute::Level;
use super::schema::Lowering;
use super::{binding, conditions, history};
use crate::openapi::Shape;
use crate::overrides::Node;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "api", "attributes", "catalog", "checks", "computed", "dead", "default", "deprecated", "description", "flatten",
    "format", "gather", "hidden_keys", "ignore", "local", "null_if_empty", "read", "required", "scale", "send_default",
    "sensitive", "trimmed", "type", "unchecked", "unordered", "unquoted", "cases", "grow_only", "immutable", "live",
    "follows", "may_be_json",
];
/// These speak of other attributes or of whole requests, so a nested attribute can't have them.
#[rustfmt::skip]
const TOP_LEVEL_KEYS: &[&str] = &[
    "clear", "disruptive", "edits", "fallback", "hook", "lock", "merge", "only_when", "pending_until",
    "replace_when", "send_with", "shim", "stable", "transitions", "write_only",
];

/// Keys that would do nothing on some attributes: what they need, and the test for it.
type Need = (&'static [&'static str], &'static str, fn(&Attribute, &Level) -> bool);
#[rustfmt::skip]
const NEEDS: &[Need] = &[
    (
        &["clear", "disruptive", "edits", "fallback", "grow_only", "lock", "merge", "pending_until", "replace_when",
          "send_with", "write_only"],
        "an argument of a resource that a request carries",
        |it, level| level.is_managed && it.is_sent(),
    ),
    (&["follows", "hook", "live", "stable", "transitions"], "an attribute of a resource", |_, level| level.is_managed),
    (&["catalog", "checks", "default", "unchecked", "unquoted"], "an argument", |it, _| it.is_settable()),
    (&["dead", "local"], "an attribute with no `api`", |it, _| !it.is_sent() && !it.is_read_back()),
    (&["edits", "unordered"], "a list", |it, _| matches!(it.kind, Type::List(_))),
    (&["hidden_keys"], "a map", |it, _| matches!(it.kind, Type::Map(_))),
    (&["grow_only", "scale"], "a number", |it, _| it.kind == Type::Number),
    (&["lock"], "a bool", |it, _| it.kind == Type::Bool),
    (&["trimmed"], "strings", |it, _| *it.kind.element().unwrap_or(&it.kind) == Type::String),
    (&["attributes", "flatten", "ignore"], "nested attributes", |it, _| it.kind.nesting().is_some()),
];

impl Lowering<'_> {
    pub fn apply_overrides(&mut self, attribute: &mut Attribute, node: &Node, level: &Level) {
        let is_top = level.pointer.is_empty();
        node.only(&[KEYS, history::ATTRIBUTE_KEYS, if is_top { TOP_LEVEL_KEYS } else { &[] }]);
        for (keys, needed, _) in NEEDS.iter().filter(|(_, _, is_met)| !is_met(attribute, level)) {
            for (key, value) in keys.iter().filter_map(|key| Some((key, node.get(key)?))) {
                value.error(format!("`{key}` would do nothing here: it is for {needed}"), "remove it");
            }
        }
        self.history.attributes.push((level.inside(attribute.name).pointer, node.clone()));

        attribute.description = node.prose("description").unwrap_or(attribute.description);
        attribute.deprecated = node.prose("deprecated").or(attribute.deprecated);
        attribute.sensitive =
            node.get("sensitive").and_then(|it| it.as_bool()).unwrap_or(attribute.sensitive);
        attribute.scale = node.get("scale").and_then(|scale| scale.as_number());
        attribute.hidden_keys = node.texts("hidden_keys");
        attribute.send_default |= node.flag("send_default");
        for (key, flag) in [
            ("disruptive", &mut attribute.disruptive),
            ("grow_only", &mut attribute.grow_only),
            ("live", &mut attribute.live),
            ("lock", &mut attribute.lock),
            ("null_if_empty", &mut attribute.null_if_empty),
            ("trimmed", &mut attribute.trimmed),
            ("may_be_json", &mut attribute.may_be_json),
            ("unordered", &mut attribute.unordered),
            ("unquoted", &mut attribute.unquoted),
            ("write_only", &mut attribute.has_write_only),
        ] {
            *flag = node.flag(key);
        }
        self.values(attribute, node);
        self.source(attribute, node, is_top);
        if node.flag("stable") || node.get("follows").is_some() {
            attribute.freshness = Freshness::Follows(self.names(node, "follows"));
        }
        if is_top {
            self.updates(attribute, node);
        }
    }

    /// Which values it may have.
    fn values(&mut self, attribute: &mut Attribute, node: &Node) {
        let mut checks = if node.flag("unchecked") { Vec::new() } else { attribute.checks.to_vec() };
        checks.extend(
            node.table("checks").iter().filter_map(|(name, argument)| conditions::check(name, argument)),
        );
        for (name, argument) in
            node.table("checks").into_iter().filter(|(name, _)| !applies(name, &attribute.kind))
        {
            argument.error(format!("`{name}` would do nothing here: it is for another type"), "remove it");
        }
        attribute.checks = checks.leak();
        if let Some(default) = node.get("default") {
            attribute.default = Some(default.literal());
            if !fits(&attribute.kind, default.literal()) {
                default.error("the default has another type than the attribute", "correct the default");
            }
            if let Some(check) =
                attribute.checks.iter().find(|check| !check.allows(&default.literal().value()))
            {
                default.error(format!("the default must {check}"), "correct the default");
            }
        }
        if let Some(key) = node.get("send_default").filter(|_| attribute.default.is_none()) {
            key.error("there is no default to send", "add `default`");
        }
        attribute.catalog = node.get("catalog").and_then(|name| self.catalog(&name));
    }

    fn catalog(&self, name: &Node) -> Option<Catalog> {
        let (context, text) = (self.context, name.as_text()?);
        context.catalogs.borrow_mut().insert(text);
        let catalogs = context.overrides.provider.table("catalogs");
        let Some((_, node)) = catalogs.iter().find(|(key, _)| *key == text) else {
            name.unknown("catalog", text, &catalogs.iter().map(|(key, _)| *key).collect::<Vec<_>>());
            return None;
        };
        let usage = context.usage(
            &node.only(&[&["noun", "list", "value", "labels"]]).require("list")?,
            true,
            None,
        )?;
        let item = context.item_shape(&usage)?;
        let pointer =
            |path: &Node| conditions::field_pointer(&context.document, &item, path, path.as_text()?);
        Some(Catalog {
            noun: node.required_text("noun"),
            list: usage.call.operation,
            value: pointer(&node.require("value")?)?,
            labels: node.list("labels").iter().filter_map(pointer).collect::<Vec<_>>().leak(),
        })
    }

    /// Where its value comes from, if not from a field.
    fn source(&mut self, attribute: &mut Attribute, node: &Node, is_top: bool) {
        if let Some(format) = node.get("format") {
            let template = format.as_text().unwrap_or_default();
            for (name, _) in
                template.split("${").skip(1).filter_map(|part| part.split_once('}')).filter(|_| is_top)
            {
                self.refer(&format, name);
            }
            attribute.source = Source::Format(template);
        } else if node.get("cases").is_some() {
            let case = |(value, when): (&'static str, Node)| (self.condition(&when), Literal::Str(value));
            attribute.source =
                Source::Cases(node.table("cases").into_iter().map(case).collect::<Vec<_>>().leak());
            attribute.mode = if attribute.is_settable() { Mode::OptionalComputed } else { Mode::Computed };
        } else if node.flag("dead") {
            attribute.source = Source::Nowhere;
        }
        if let Some(hook) = node.get("hook") {
            attribute.hook = self.hook(&hook);
        }
    }

    /// The top-level attributes that a key lists.
    fn names(&mut self, node: &Node, key: &'static str) -> &'static [&'static str] {
        let name = |item: &Node| {
            item.as_text().map(|name| if name == EVERY_UPDATE { name } else { self.refer(item, name) })
        };
        node.list(key).iter().filter_map(name).collect::<Vec<_>>().leak()
    }

    /// How it changes.
    fn updates(&mut self, attribute: &mut Attribute, node: &Node) {
        attribute.send_with = self.names(node, "send_with");
        attribute.pending_until = self.names(node, "pending_until").first().copied();
        if let Some(condition) = node.get("only_when") {
            attribute.only_when = self.condition(&condition);
        }
        if let Some(condition) = node.get("replace_when") {
            attribute.on_change = OnChange::ReplaceWhen(self.condition(&condition));
        }
        if let Some(merge) = node.get("merge").filter(|merge| *merge.json() != false) {
            if !matches!((attribute.kind, attribute.source), (Type::Map(_), Source::Api(_))) {
                merge.error("only a map that is read back can be merged", "remove `merge`");
            }
            attribute.update_style = UpdateStyle::Merge;
            if *merge.json() != true {
                attribute.configured_flag =
                    merge.only(&[&["configured_flag", "refilled_by"]]).text("configured_flag");
                attribute.refilled_by = merge.get("refilled_by").and_then(|call| self.keyed_call(&call));
            }
        }
        if let Some(edits) = node.get("edits") {
            let key = edits.only(&[&["key", "remove"]]).required_text("key");
            let members: Vec<_> = attribute.kind.members().iter().map(|member| member.name).collect();
            if let Some(key_node) = edits.get("key").filter(|_| !members.contains(&key)) {
                key_node.unknown("nested attribute", key, &members);
            }
            attribute.update_style = UpdateStyle::Edits(key, edits.required_text("remove"));
            attribute.unordered = true;
            attribute.checks = [attribute.checks, &[Check::UniqueBy(key)]].concat().leak();
        }
    }

    /// The field that `shim: OPERATION.FIELD` names, placed where the runtime attaches that operation's answer.
    pub fn side_field(&mut self, shim: &Node, level: &Level) -> Option<binding::Found> {
        let Some((name, path)) = shim.as_text()?.split_once('.').filter(|_| level.pointer.is_empty()) else {
            shim.error("a shim names an operation and one of its fields", "write `shim: OPERATION.FIELD`");
            return None;
        };
        if !self.sides.contains_key(name) {
            self.sides.insert(name, self.context.usage_of(name, shim, shim, false, None)?);
        }
        let (document, reply) = (&self.context.document, self.sides[name].reply.clone().unwrap_or_default());
        conditions::field_pointer(document, &reply, shim, path)?;
        let mut found = binding::find(document, &reply, &binding::steps(path, &[&reply]))?;
        found.places =
            vec![format!("{}{}", tfsmith_model::child_pointer("", &format!("@{name}")), found.places[0])];
        Some(found)
    }

    pub fn hook(&self, node: &Node) -> Option<&'static str> {
        let name = node.as_text()?;
        if !super::is_name(name) || syn::parse_str::<syn::Ident>(name).is_err() {
            node.error(
                format!("`{name}` can't name a Rust function"),
                "use a snake-case name that is not a keyword",
            );
            return None;
        }
        self.context.hooks.borrow_mut().entry(name).or_default().push(self.name);
        Some(name)
    }
}

fn applies(check: &str, kind: &Type) -> bool {
    match check {
        "min" | "max" | "whole" | "power_of_two" => *kind == Type::Number,
        "min_length" | "max_length" | "pattern" | "time" => matches!(kind, Type::String | Type::Json),
        "min_items" | "max_items" | "unique" | "unique_by" | "contains" => kind.element().is_some(),
        _ => true,
    }
}

pub fn fits(kind: &Type, literal: Literal) -> bool {
    match (kind, literal) {
        (Type::List(element) | Type::Set(element), Literal::List(items)) => {
            items.iter().all(|it| fits(element, *it))
        }
        (Type::Map(element), Literal::Map(entries)) => entries.iter().all(|(_, it)| fits(element, *it)),
        (Type::String, Literal::Str(_)) | (Type::Bool, Literal::Bool(_)) => true,
        (Type::Number, Literal::Int(_) | Literal::Float(_)) => true,
        _ => false,
    }
}

/// Removing an argument restores its default, or else clears it, if an update can do either.
pub fn on_removal(attribute: &Attribute, node: Option<&Node>, in_update: Option<&Shape>) -> OnRemoval {
    let clear = node.and_then(|node| node.get("clear"));
    let may_be_empty = !attribute.checks.iter().any(|check| matches!(check, Check::MinItems(_)));
    let empty = match attribute.kind {
        Type::List(_) | Type::Set(_) if may_be_empty => Some(Literal::List(&[])),
        Type::Map(_) => Some(Literal::Map(&[])),
        _ => in_update.is_some_and(|shape| shape.nullable).then_some(Literal::Null),
    };
    match clear {
        _ if !attribute.is_computed() || !attribute.is_settable() => OnRemoval::Forget,
        _ if !attribute.is_sent() && attribute.hook.is_none() => OnRemoval::Forget,
        Some(clear) if *clear.json() == "never" => OnRemoval::Keep,
        _ if in_update.is_none() => OnRemoval::Keep,
        Some(clear) => {
            if !fits(&attribute.kind, clear.literal()) {
                clear.error(
                    "this value has another type than the attribute",
                    "give an empty value, or `never`",
                );
            }
            OnRemoval::Reset(clear.literal())
        }
        None => attribute.default.or(empty).map_or(OnRemoval::Keep, OnRemoval::Reset),
    }
}

/// The attributes `NAME_wo` and `NAME_wo_version`.
pub fn write_only_companions(attribute: &Attribute) -> [Attribute; 2] {
    let (name, twin) = (attribute.name, leak_str(attribute.write_only_name()));
    let effect = if attribute.on_change == OnChange::Replace { ", which replaces the resource" } else { "" };
    let value = Attribute {
        name: twin,
        mode: Mode::WriteOnly,
        // Even a null sensitive attribute makes an output of the whole resource an error.
        sensitive: attribute.sensitive,
        description: leak_str(format!("Like `{name}`, but never stored in a plan or in state.")),
        kind: attribute.kind,
        checks: attribute.checks,
        ..Attribute::BLANK
    };
    let version = Attribute {
        name: leak_str(attribute.write_only_version_name()),
        kind: Type::Number,
        mode: Mode::Optional,
        description: leak_str(format!(
            "Terraform can't see a change to `{twin}`. Change this number to send it again{effect}."
        )),
        ..Attribute::BLANK
    };
    [value, version]
}
