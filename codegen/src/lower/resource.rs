//! Lowers a resource.

use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Attribute, Call, Freshness, Mode, OnChange, Resource, Returns, Source, leak_str};

use super::behaviour::{
    becomes, fallback, filter, keep_trying, protection, run_state, shim, shown_once, wait,
};
use super::binding::Mapping;
use super::context::Context;
use super::keys::Keys;
use super::level::Level;
use super::lowering::Lowering;
use super::needs::Role;
use super::operations::Usage;
use super::roles::Roles;
use super::updates::Updates;
use super::views::Views;
use super::{conditions, fields, guesses, history};
use crate::openapi::{Document, Shape};
use crate::overrides::{self, At, Place, Text};

/// The default `timeouts` of a resource whose writes answer with jobs.
const FOR_JOBS: overrides::Duration = overrides::Duration("20m");

struct Usages {
    create: Usage,
    read: Option<Usage>,
    updates: Vec<Usage>,
    delete: Option<Usage>,
    list: Option<Usage>,
    watch: Option<Usage>,
}

pub fn lower(mut lowering: Lowering, declared: &'static overrides::Resource) -> Option<Resource> {
    let context = lowering.context;
    let usages = resolve(&lowering, declared)?;
    let item = usages.list.as_ref().and_then(|list| context.item_shape(list));
    let object = match &usages.read {
        Some(read) => Some(readable(read)?),
        None => item.clone().or(usages.create.reply.clone()),
    };
    let declared_attributes = &declared.shared.fields.attributes;
    let extras = object
        .as_ref()
        .map(|it| shown_once::extras(&context.document, &usages.create, it, declared_attributes));
    let extras = extras.unwrap_or_default();
    let updates = Updates::new(&usages.updates, &usages.create, declared);
    let views = Views {
        read: object.as_ref().map(|object| shown_once::with_extras(object, &extras)),
        update: updates.changes(),
        ..Views::of_request(&usages.create.request)
    };
    let mapping = Mapping::of(lowering.place, &declared.shared.fields);
    let mut attributes = lowering.attributes(&views, &mapping, &Level::top(true));
    shown_once::lower(&mut attributes, &usages.create, &extras, declared_attributes);
    let object = object.unwrap_or_default();

    let declared_key = declared.key.map(|key| lowering.refer(key));
    let addressing = usages.read.as_ref().or(usages.delete.as_ref()).or(usages.watch.as_ref());
    let keys = Keys::infer(&usages.create, addressing, &attributes, declared_key);
    let mut resource = calls(&mut lowering, &usages, &updates, &keys, &object, &mut attributes);
    let names_key = declared_key.is_some()
        || declared.shared.fields.attributes.get("id").is_some_and(|id| id.source.api.is_some());
    if let Some(addressing) =
        addressing.filter(|_| keys.own == Some("id") && !names_key && !resource.is_imperative())
    {
        guesses::check_id_as_key(&lowering, addressing, &object);
    }
    guesses::check_plain_keys(&lowering, resource.keys, &attributes);
    resource.awaits_delete = declared.await_delete.is_some_and(|flag| flag.value);
    if let (Some(flag), None) = (declared.await_delete, resource.delete) {
        flag.place.useless("await_delete", "the resource has no `delete`");
    }
    resource.shims = shim::calls(&mut lowering, &keys);

    let name = attributes.iter().find(|it| it.name == "name" && it.is_settable() && it.is_read_back());
    resource.gauges_renewed_by = declared.gauges_renewed_by.map(|name| lowering.refer(name));
    resource.label = declared.label.map(|label| lowering.refer(label)).or(name.map(|name| name.name));
    if let Some(newest_first) = declared.newest_first {
        resource.lists_newest_first = newest_first.value;
        if resource.list.is_none() {
            newest_first.place.useless("newest_first", "the resource has no `list`");
        }
    }
    resource.list_omits = list_omits(&context.document, &declared.list_omits, &object, item.as_deref());
    resource.successor =
        declared.becomes.as_ref().and_then(|it| becomes::lower(&mut lowering, it, resource.label, &keys));
    let listed = item.as_ref().filter(|_| resource.is_listable());
    let (list_arguments, filters) = filter::lower(&context.document, &declared.filters, listed);
    resource.list_arguments = list_arguments.leak();
    resource.filters = filters.leak();
    resource.gone_when =
        declared.gone_when.as_ref().map(|gone| conditions::on_object(&context.document, &object, gone));
    resource.disruption = disruption(&lowering, declared, &attributes);
    resource.data_loss =
        declared.data_loss.as_ref().map(|loss| (lowering.when(loss.when.as_ref()), loss.message.0));

    if let Some((index, transitions)) = only(declared, &attributes, "transitions", |it| &it.transitions) {
        let envelope = declared.shared.envelope.map(|name| name.value);
        let attribute = &mut attributes[index];
        resource.run_state =
            run_state::lower(&mut lowering, attribute, transitions, &object, &keys, envelope);
    }
    if let Some((index, fallback)) = only(declared, &attributes, "fallback", |it| &it.fallback) {
        resource.fallback = Some(fallback::lower(&lowering, attributes[index], fallback, &mut attributes));
    }
    resource.keep_trying = keep_trying::lower(&lowering, declared.keep_trying.as_ref(), &mut attributes);
    resource.is_protectable =
        protection::lower(&lowering, declared.deletion_protection, &resource, &mut attributes);

    let polled = usages.watch.as_ref().and_then(|watch| watch.reply.as_ref()).unwrap_or(&object);
    waiting(&mut lowering, &declared.waiting, polled, &mut resource, &mut attributes);

    let summary = object.description.or(usages.create.summary);
    let past = history::Of::Resource(&declared.past);
    resource.schema = lowering.finish_type(attributes, &declared.shared, summary, past);
    Some(resource)
}

fn resolve(lowering: &Lowering, declared: &'static overrides::Resource) -> Option<Usages> {
    let operations = &declared.operations;
    let mut roles = Roles::new(lowering.context, operations, &declared.shared);
    let create = roles.resolve(Role::Create, Some(&operations.create));
    let read = roles.resolve(Role::Read, operations.read.as_ref());
    let updates =
        operations.update.iter().filter_map(|call| roles.resolve(Role::Update, Some(call))).collect();
    let delete = roles.resolve(Role::Delete, operations.delete.as_ref());
    let list = roles.resolve(Role::List, operations.list.as_ref());
    let watch = roles.resolve(Role::Other, operations.watch.as_ref());
    roles.finish()?;
    Some(Usages { create: create?, read, updates, delete, list, watch })
}

/// The object that a read answers with.
fn readable(read: &Usage) -> Option<Rc<Shape>> {
    let object = read.reply.clone().filter(|object| !object.fields.is_empty());
    if object.is_none() {
        read.declared.place.error(
            "this operation does not answer with an object that has fields",
            "use another operation, or an `envelope`",
        );
    }
    object
}

/// A resource with its identity and its calls, and nothing else yet.
fn calls(
    lowering: &mut Lowering,
    usages: &Usages,
    updates: &Updates,
    keys: &Keys,
    object: &Rc<Shape>,
    attributes: &mut [Attribute],
) -> Resource {
    let mut bare = |usage: &Option<Usage>| usage.as_ref().map(|usage| lowering.bare_call(usage, keys));
    let mut resource = Resource {
        read: bare(&usages.read),
        delete: bare(&usages.delete),
        list: bare(&usages.list),
        watch: bare(&usages.watch),
        ..Resource::BLANK
    };
    resource.keys = identity(&resource, attributes, keys, updates, lowering.place);
    let own_key = attributes.iter().find(|attribute| resource.keys.last() == Some(&attribute.name));
    let returns = created(lowering.context, &usages.create, object, own_key);
    resource.has_doubtful_key = resource.read.zip(own_key).is_some_and(|(read, key)| is_doubtful(&read, key));
    resource.create = Call { returns, ..usages.create.call };
    updates.lower(lowering, keys, object, &mut resource, attributes);
    resource
}

/// The attributes that address the object. Only its own key can change in place, if an update renames it.
fn identity(
    resource: &Resource,
    attributes: &mut [Attribute],
    keys: &Keys,
    updates: &Updates,
    place: Place,
) -> &'static [&'static str] {
    if resource.is_imperative() {
        return &[];
    }
    let addressing = resource.read.or(resource.delete);
    let mut names: Vec<_> = addressing.iter().flat_map(|call| call.keys).map(|(_, name)| *name).collect();
    if resource.is_singleton() {
        let is_constant = |it: &&Attribute| matches!(it.source, Source::Format(text) if tfsmith_model::format_parts(text).0 == text);
        names.extend(attributes.iter().find(is_constant).map(|it| it.name));
    } else if addressing.is_none() && keys.own.is_none() {
        let help = "add a `read` or a `delete` operation";
        place.error("nothing says which item of the list is this object", help);
    }
    for attribute in attributes.iter_mut().filter(|attribute| names.contains(&attribute.name)) {
        if attribute.freshness == Freshness::Volatile {
            attribute.freshness = Freshness::Stable;
        }
        let is_renamed = names.last() == Some(&attribute.name) && updates.renames(attribute);
        if attribute.is_settable() && !is_renamed {
            attribute.on_change = OnChange::Replace;
        }
    }
    names.leak()
}

/// Only `{id}` or `{gear_id}` evidently takes the field `id`, and so for any other name.
fn is_doubtful(read: &Call, key: &Attribute) -> bool {
    let (Some((parameter, _)), Source::Api([pointer, ..])) = (read.keys.last(), key.source) else {
        return false;
    };
    let field = pointer.rsplit('/').next().unwrap_or_default().to_snake_case();
    let parameter = parameter.to_snake_case();
    parameter != field && !parameter.ends_with(&format!("_{field}"))
}

/// What the create's answer tells. It must at least give the key, unless the configuration does.
fn created(context: &Context, create: &Usage, object: &Rc<Shape>, own_key: Option<&Attribute>) -> Returns {
    let envelope = if let Returns::Inside(pointer) = create.call.returns { pointer } else { "" };
    let key_at = |pointer| Returns::Key(leak_str(format!("{envelope}{pointer}")));
    let reply = create.reply.clone().unwrap_or_default();
    // The runtime looks in that header whenever the body lacks the key.
    let is_located = create.declared.id.is_some_and(|path| path.value == "Location");
    if let Some(path) = create.declared.id.filter(|_| !is_located) {
        return fields::pointer(&context.document, &reply, path).map_or(Returns::Nothing, key_at);
    }
    if create.answers_with(object) {
        return create.call.returns;
    }
    let Some(own @ Attribute { source: Source::Api([pointer, ..]), .. }) = own_key else {
        return Returns::Nothing;
    };
    if !create.call.operation.jobs.is_empty() && context.job.get().is_some_and(|job| job.names_object) {
        return Returns::KeyInJob;
    }
    // An answer with fields of its own, such as a job, has an id that is not the object's.
    let is_part = reply.fields.keys().all(|name| object.fields.contains_key(name));
    if is_part && reply.fields.values().any(|field| field.places[0] == *pointer) {
        return key_at(pointer);
    }
    if own.mode != Mode::Required && !is_located && !create.has_location {
        create.declared.place.error(
            format!("it is unclear where the answer holds the new object's `{}`", own.name),
            format!("write `{{ operation: {}, id: FIELD }}`", create.call.operation.name),
        );
    }
    Returns::Nothing
}

/// The declared fields, and those that the document gives the object and not the list's item.
fn list_omits(
    document: &Document,
    declared: &[Text],
    object: &Rc<Shape>,
    item: Option<&Shape>,
) -> &'static [&'static str] {
    let Some(item) = item else {
        declared.iter().for_each(|path| path.place.useless("list_omits", "the resource has no `list`"));
        return &[];
    };
    let declared = declared.iter().filter_map(|path| fields::pointer(document, object, *path));
    let lacking = object.fields.iter().filter(|(name, _)| !item.fields.contains_key(*name));
    declared.chain(lacking.map(|(_, field)| leak_str(&field.places[0]))).collect::<Vec<_>>().leak()
}

fn disruption(
    lowering: &Lowering,
    declared: &overrides::Resource,
    attributes: &[Attribute],
) -> Option<&'static str> {
    let is_needed = attributes.iter().any(|attribute| attribute.disruptive);
    let is_declared =
        declared.shared.fields.attributes.values().any(|it| it.changes.disruptive || it.is_flawed);
    match declared.disruption {
        None if is_needed => {
            let help = "add `disruption: WHAT HAPPENS`";
            lowering.place.error("an attribute is `disruptive`, but nothing says how", help);
        }
        Some(disruption) if !is_declared => {
            disruption.place.useless("disruption", "no attribute is `disruptive`")
        }
        _ => {}
    }
    declared.disruption.map(|disruption| disruption.0)
}

/// The index of the attribute with a key that only one can have, and the key's value.
fn only<T>(
    resource: &'static overrides::Resource,
    attributes: &[Attribute],
    key: &str,
    value: fn(&overrides::Changes) -> &Option<At<T>>,
) -> Option<(usize, &'static T)> {
    let declared = resource.shared.fields.attributes.iter();
    let mut having = declared.filter_map(|(name, it)| Some((*name, value(&it.changes).as_ref()?)));
    let (first, found) = having.next()?;
    for (_, second) in having {
        second.place.useless(key, format_args!("only one attribute can have it, and `{first}` does"));
    }
    Some((attributes.iter().position(|attribute| attribute.name == first)?, &found.value))
}

fn waiting(
    lowering: &mut Lowering,
    declared: &overrides::Waiting,
    polled: &Rc<Shape>,
    resource: &mut Resource,
    attributes: &mut Vec<Attribute>,
) {
    resource.waits = wait::lower(lowering, &declared.wait, polled);
    resource.delete_retries =
        declared.delete_retries.iter().map(|status| status.0).collect::<Vec<_>>().leak();
    if !resource.waits.is_empty() || !resource.delete_retries.is_empty() {
        wait::require_timeouts(lowering);
    }
    let mut writes = [&resource.create].into_iter().chain(resource.updates()).chain(&resource.delete);
    let for_jobs = writes.any(|call| !call.operation.jobs.is_empty()).then_some(FOR_JOBS);
    if declared.timeouts.is_some() || for_jobs.is_some() {
        let [create, update, delete] = declared
            .timeouts
            .as_ref()
            .map_or([None; 3], |it| [it.create, it.update, it.delete])
            .map(|it| it.or(for_jobs));
        wait::add_timeouts(
            lowering,
            attributes,
            &[("create", create), ("update", update), ("delete", delete)],
        );
    }
}
