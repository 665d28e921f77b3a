//! Lowers a resource or an action.

use std::rc::Rc;

use tfsmith_model::{
    Attribute, Call, Check, Condition, EVERY_UPDATE, Fallback, Freshness, Literal, Method, Mode, OnChange,
    Resource, Returns, RunState, Source, TIMEOUTS, Transition, Type, Wait, leak, leak_str,
};

use super::attribute::Level;
use super::binding::Mapping;
use super::keys::Keys;
use super::operations::Usage;
use super::schema::{Lowering, SCHEMA_KEYS};
use super::{conditions, history};
use crate::openapi::Shape;
use crate::overrides::Node;

const ACTION_KEYS: &[&str] = &["timeouts", "wait"];
const RESOURCE_KEYS: &[&str] =
    &["data_loss", "delete_retries", "disruption", "gone_when", "key", "label", "list_omits"];

pub fn resource(mut lowering: Lowering) -> Option<Resource> {
    let node = lowering.node.only(&[
        SCHEMA_KEYS,
        ACTION_KEYS,
        RESOURCE_KEYS,
        history::TYPE_KEYS,
        crate::overrides::Kind::FAMILY_KEYS,
    ]);
    let roles = ["create", "read", "update", "delete", "list", "watch"];
    let usages = roles.map(|role| lowering.operation(role));
    if !lowering.has_all(&roles.into_iter().zip(&usages).collect::<Vec<_>>()) {
        return None;
    }
    node.get("operations")?.require("create")?;
    let [create, read, update, delete, list, watch] = usages;
    let (create, context) = (create?, lowering.context);
    let item = list.as_ref().and_then(|list| context.item_shape(list));
    let object =
        read.as_ref().map_or_else(|| item.clone().or(create.reply.clone()), |read| read.reply.clone());
    if let Some(read) =
        read.as_ref().filter(|_| object.as_ref().is_none_or(|object| object.fields.is_empty()))
    {
        read.node.error(
            "this operation does not answer with an object that has fields",
            "use another operation, or an `envelope`",
        );
        return None;
    }

    if let (None, Some(Usage { node, page_number: Some(name), .. })) = (&read, &list) {
        node.error(
            format!("this pages by `{name}`, so an object past its first page would be taken for deleted"),
            "add a `read` operation",
        );
    }

    // The update's own path only addresses the object.
    let changes = update.as_ref().map(|update| {
        let mut request = update.request.clone();
        request
            .fields
            .values_mut()
            .for_each(|field| field.places.retain(|place| !place.starts_with("/path/")));
        request.fields.retain(|_, field| !field.places.is_empty());
        Rc::new(request)
    });
    let views = [object.clone(), Some(Rc::new(create.request.clone())), changes];
    let mut attributes = lowering.attributes(&views, &Mapping::of(node), &Level::top(true));
    let object = object.unwrap_or_default();

    let declared_key = node.get("key").and_then(|key| Some(lowering.refer(&key, key.as_text()?)));
    let keys =
        Keys::infer(&create, read.as_ref().or(delete.as_ref()).or(watch.as_ref()), &attributes, declared_key);
    let mut bare = |usage: &Option<Usage>| usage.as_ref().map(|usage| lowering.bare_call(usage, &keys));
    let mut resource = Resource {
        read: bare(&read),
        delete: bare(&delete),
        list: bare(&list),
        watch: bare(&watch),
        ..Resource::BLANK
    };
    resource.keys = identity(&resource, &mut attributes, &keys, node);
    resource.create =
        Call { returns: lowering.returns(&create, &object, &resource, &attributes), ..create.call };
    resource.update = update.as_ref().map(|update| {
        let returns = if is_whole(update, &object) { update.call.returns } else { Returns::Nothing };
        Call { returns, ..lowering.call(update, &keys) }
    });
    // A PUT replaces the object, so whatever it leaves out is lost.
    if resource.update.is_some_and(|update| update.operation.method == Method::Put) {
        attributes
            .iter_mut()
            .filter(|it| !it.update.is_empty())
            .for_each(|it| it.send_with = &[EVERY_UPDATE]);
    }
    resource.sides = lowering.side_calls(&keys);

    let by_name = attributes
        .iter()
        .find(|it| it.name == "name" && it.is_settable() && it.is_read_back())
        .map(|it| it.name);
    resource.label =
        node.get("label").and_then(|label| Some(lowering.refer(&label, label.as_text()?))).or(by_name);
    let document = &context.document;
    let declared = node
        .list("list_omits")
        .into_iter()
        .filter_map(|it| conditions::field_pointer(document, &object, &it, it.as_text()?));
    let lacking = object
        .fields
        .iter()
        .filter(|(name, _)| item.as_ref().is_some_and(|item| !item.fields.contains_key(*name)));
    resource.list_omits =
        declared.chain(lacking.map(|(_, field)| leak_str(&field.places[0]))).collect::<Vec<_>>().leak();
    resource.gone_when = node.get("gone_when").map(|gone| conditions::on_object(document, &object, &gone));
    resource.delete_retries =
        node.list("delete_retries").iter().filter_map(Node::as_count).collect::<Vec<_>>().leak();
    if let Some(retries) = node
        .get("delete_retries")
        .filter(|_| resource.delete_retries.iter().any(|it| !(400..600).contains(it)))
    {
        retries.error("these must be the statuses of errors", "write statuses from 400 to 599");
    }
    resource.waits = lowering.waits(watch.and_then(|watch| watch.reply).as_ref().unwrap_or(&object));
    resource.disruption = node.prose("disruption");
    if resource.disruption.is_none() && attributes.iter().any(|attribute| attribute.disruptive) {
        node.error("an attribute is `disruptive`, but nothing says how", "add `disruption: WHAT HAPPENS`");
    }
    resource.data_loss = node.get("data_loss").map(|loss| {
        let when = loss
            .only(&[&["when", "message"]])
            .get("when")
            .map_or(Condition::ALWAYS, |when| lowering.condition(&when));
        (when, super::prose(loss.required_text("message")))
    });
    for (name, attribute) in node.table("attributes") {
        let run_state = attribute
            .get("transitions")
            .and_then(|it| lowering.run_state(name, &it, &object, &keys, &mut attributes));
        let fallback = attribute.get("fallback").and_then(|it| lowering.fallback(name, &it, &mut attributes));
        (resource.run_state, resource.fallback) =
            (resource.run_state.or(run_state), resource.fallback.or(fallback));
    }
    lowering.add_timeouts(&mut attributes, &["create", "update", "delete"]);
    resource.schema = lowering.finish(attributes, object.description.or(create.summary));
    Some(resource)
}

pub fn action(mut lowering: Lowering) -> Option<Resource> {
    let node = lowering.node.only(&[SCHEMA_KEYS, ACTION_KEYS, crate::overrides::Kind::FAMILY_KEYS]);
    let [invoke, watch] = ["invoke", "watch"].map(|role| lowering.operation(role));
    if !lowering.has_all(&[("invoke", &invoke), ("watch", &watch)]) {
        return None;
    }
    node.get("operations")?.require("invoke")?;
    let invoke = invoke?;
    let views = [None, Some(Rc::new(invoke.request.clone())), None];
    let mut attributes = lowering.attributes(&views, &Mapping::of(node), &Level::top(false));
    let keys = Keys::infer(&invoke, watch.as_ref(), &attributes, None);
    let watched = watch.as_ref().and_then(|watch| watch.reply.clone()).unwrap_or_default();
    let (watch, waits) = (watch.map(|watch| lowering.bare_call(&watch, &keys)), lowering.waits(&watched));
    let returns = if is_whole(&invoke, &watched) { invoke.call.returns } else { Returns::Nothing };
    lowering.add_timeouts(&mut attributes, &["invoke"]);
    let schema = lowering.finish(attributes, invoke.summary);
    Some(Resource { schema, create: Call { returns, ..invoke.call }, watch, waits, ..Resource::BLANK })
}

/// Whether an operation answers with all that a read does.
fn is_whole(usage: &Usage, object: &Shape) -> bool {
    usage.reply.as_ref().is_some_and(|reply| object.fields.keys().all(|name| reply.fields.contains_key(name)))
}

/// The attributes that address the object, none of which can change in place.
fn identity(
    resource: &Resource,
    attributes: &mut [Attribute],
    keys: &Keys,
    node: &Node,
) -> &'static [&'static str] {
    let addressing = resource.read.or(resource.delete).filter(|_| !resource.is_imperative());
    let mut names: Vec<_> = addressing.iter().flat_map(|call| call.keys).map(|(_, name)| *name).collect();
    if resource.is_singleton() {
        let is_constant = |it: &&Attribute| matches!(it.source, Source::Format(text) if !text.contains("${"));
        names.extend(attributes.iter().find(is_constant).map(|it| it.name));
    } else if !resource.is_imperative() && names.is_empty() && keys.own.is_none() && addressing.is_none() {
        node.error(
            "nothing says which item of the list is this object",
            "add a `read` or a `delete` operation",
        );
    }
    for attribute in attributes.iter_mut().filter(|attribute| names.contains(&attribute.name)) {
        attribute.freshness = Freshness::Follows(&[]);
        if attribute.is_settable() {
            attribute.on_change = OnChange::Replace;
        }
    }
    names.leak()
}

impl Lowering<'_> {
    /// What the create's answer tells. It must at least give the key, unless the configuration does.
    fn returns(
        &self,
        create: &Usage,
        object: &Rc<Shape>,
        resource: &Resource,
        attributes: &[Attribute],
    ) -> Returns {
        let envelope = if let Returns::Inside(pointer) = create.call.returns { pointer } else { "" };
        let key_at = |pointer| Returns::Key(leak_str(format!("{envelope}{pointer}")));
        let reply = create.reply.clone().unwrap_or_default();
        if let Some(path) = create.node.get("id") {
            let pointer = path
                .as_text()
                .and_then(|text| conditions::field_pointer(&self.context.document, &reply, &path, text));
            return pointer.map_or(Returns::Nothing, key_at);
        }
        if is_whole(create, object) {
            return create.call.returns;
        }
        let own = attributes.iter().find(|attribute| resource.keys.last() == Some(&attribute.name));
        let Some(own @ Attribute { source: Source::Api([pointer, ..]), .. }) = own else {
            return Returns::Nothing;
        };
        // An answer with fields of its own, such as a job, has an id that is not the object's.
        let is_part = reply.fields.keys().all(|name| object.fields.contains_key(name));
        if is_part && reply.fields.values().any(|field| field.places[0] == *pointer) {
            return key_at(pointer);
        }
        if own.mode != Mode::Required {
            let help = format!("write `{{ operation: {}, id: FIELD }}`", create.call.operation.name);
            create
                .node
                .error(format!("it is unclear where the answer holds the new object's `{}`", own.name), help);
        }
        Returns::Nothing
    }

    fn waits(&mut self, object: &Rc<Shape>) -> &'static [Wait] {
        let (document, declared) = (&self.context.document, self.node.list("wait"));
        let wait = |node: Node| {
            node.only(&[&["when", "until", "fail"]]);
            Some(Wait {
                when: node.get("when").map_or(Condition::ALWAYS, |when| self.condition(&when)),
                until: conditions::on_object(document, object, &node.require("until")?),
                fail: node.get("fail").map(|fail| conditions::on_object(document, object, &fail)),
            })
        };
        declared.into_iter().filter_map(wait).collect::<Vec<_>>().leak()
    }

    fn add_timeouts(&self, attributes: &mut Vec<Attribute>, verbs: &[&str]) {
        let node = self.node;
        let waits = node.get("wait").or(node.get("delete_retries")).is_some();
        let Some(timeouts) = (if waits { node.require(TIMEOUTS) } else { node.get(TIMEOUTS) }) else {
            return;
        };
        let member = |(verb, default): (&'static str, Node)| {
            if !default.as_text().is_some_and(|text| Check::Duration.allows(&text.into())) {
                default.error(format!("this must {}", Check::Duration), "write a number and a unit");
            }
            Attribute {
                name: verb,
                mode: Mode::Optional,
                description: leak_str(format!("How long to wait for the {verb} to finish.")),
                checks: &[Check::Duration],
                default: Some(default.literal()),
                ..Attribute::BLANK
            }
        };
        let kind = Type::Object(
            timeouts.only(&[verbs]).entries().into_iter().map(member).collect::<Vec<_>>().leak(),
        );
        let description = "Bounds on waiting.";
        self.add(
            attributes,
            Attribute { name: TIMEOUTS, kind, mode: Mode::Optional, description, ..Attribute::BLANK },
        );
    }

    fn run_state(
        &mut self,
        attribute: &'static str,
        node: &Node,
        object: &Rc<Shape>,
        keys: &Keys,
        attributes: &mut [Attribute],
    ) -> Option<RunState> {
        let (context, status_node) = (self.context, node.only(&[&["status", "to"]]).require("status")?);
        let status =
            conditions::field_pointer(&context.document, object, &status_node, status_node.as_text()?)?;
        let found = super::binding::find(
            &context.document,
            object,
            &super::binding::steps(status_node.as_text()?, &[object]),
        )?;
        let mut transition = |(to, node): (&'static str, Node)| {
            let from_node = node.only(&[&["from", "call", "data_loss"]]).require("from")?;
            let (to, from) = (Literal::Str(to), conditions::literals(&from_node));
            conditions::check_literals(&from_node, &[from, &[to]].concat(), found.shape.allowed());
            let usage = context.usage(&node.require("call")?, false, self.node.text("envelope"))?;
            let returns = if is_whole(&usage, object) { usage.call.returns } else { Returns::Nothing };
            let call = Call { returns, ..self.bare_call(&usage, keys) };
            Some(Transition { to, from, call, data_loss: node.prose("data_loss") })
        };
        let transitions =
            node.require("to")?.entries().into_iter().filter_map(&mut transition).collect::<Vec<_>>().leak();
        let goals = transitions.iter().map(|transition| transition.to).collect::<Vec<_>>().leak();
        attributes.iter_mut().find(|it| it.name == attribute)?.checks = leak([Check::OneOf(goals)]);
        Some(RunState { attribute, status, transitions })
    }

    fn fallback(
        &mut self,
        name: &'static str,
        node: &Node,
        attributes: &mut Vec<Attribute>,
    ) -> Option<Fallback> {
        node.only(&[&["alternatives", "outcome", "on"]]);
        let [alternatives, outcome, on] =
            ["alternatives", "outcome", "on"].map(|key| node.required_text(key));
        let errors = self.context.overrides.provider.get("errors");
        let hints: Vec<_> = errors
            .map(|errors| errors.table("hints"))
            .unwrap_or_default()
            .into_iter()
            .map(|it| it.0)
            .collect();
        if !hints.contains(&on) {
            node.get("on")?.unknown("hint", on, &hints);
        }
        for stray in [alternatives, outcome].into_iter().filter(|name| !super::is_name(name)) {
            node.error(
                format!("`{stray}` can't name an attribute"),
                "use lowercase letters, digits and underscores",
            );
        }
        let main = *attributes.iter().find(|attribute| attribute.name == name)?;
        let description = format!(
            "Values to try in place of `{name}`, in order, when creating fails for {}. Changing the list leaves an existing object alone.",
            on.replace('_', " ")
        );
        let list = Attribute {
            name: alternatives,
            kind: Type::List(leak(main.kind)),
            mode: Mode::Optional,
            description: leak_str(description),
            only_when: Condition::Present(leak_str(format!("/{name}"))),
            catalog: main.catalog,
            ..Attribute::BLANK
        };
        let description = leak_str(format!("The value in use: `{name}`, or one of `{alternatives}`."));
        let (kind, source, freshness) = (main.kind, main.source, Freshness::Follows(&[]));
        self.add(attributes, list);
        self.add(
            attributes,
            Attribute { name: outcome, kind, description, source, freshness, ..Attribute::BLANK },
        );
        Some(Fallback { attribute: name, alternatives, outcome, on })
    }
}
