//! From attributes to the fields of a request.

use std::borrow::Cow;

use tfsmith_model::{Attribute, Call, Target, Type, UpdateStyle, Value};

use crate::http::Request;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Also the read of a data source.
    Create,
    Update,
}

impl Purpose {
    fn targets(self, attribute: &Attribute) -> &'static [Target] {
        if self == Self::Create { attribute.create } else { attribute.update }
    }
}

/// The request that carries every known value in `attributes`.
pub fn request(call: &Call, declared: &[Attribute], attributes: &Value) -> Request {
    let mut request = Request::for_call(call, attributes);
    for attribute in declared {
        let value = fields(attribute, Purpose::Create, &attributes[attribute.name]);
        // The API keeps what a template gives unless it is told otherwise, so an empty value is sent too,
        // unless it stands for "none" and the create would refuse it.
        if !(value.is_null() || value.is_unknown() || attribute.null_if_empty && value.is_empty()) {
            add(&mut request, attribute, Purpose::Create, value, attributes);
        }
    }
    request
}

/// Puts an attribute's value, already in the API's form, into the request.
pub fn add(request: &mut Request, attribute: &Attribute, purpose: Purpose, value: Value, attributes: &Value) {
    // A merged map may hold anyone's secrets, and Terraform doesn't tell a provider what the user marked sensitive.
    if attribute.sensitive || attribute.unquoted || matches!(attribute.kind, Type::Map(_)) {
        request.keep_secret(&value);
    }
    for member in attribute.kind.members().iter().filter(|member| member.sensitive) {
        let objects = std::iter::once(&attributes[attribute.name]).chain(attributes[attribute.name].items());
        objects.for_each(|object| request.keep_secret(&object[member.name]));
    }
    for target in purpose.targets(attribute).iter().filter(|target| target.when.holds(attributes)) {
        request.parts.put(target.at, value.clone());
    }
}

/// An attribute's value with the API's field names.
pub fn fields(attribute: &Attribute, purpose: Purpose, value: &Value) -> Value {
    convert(&attribute.kind, purpose, &trimmed(attribute, value))
}

fn convert(kind: &Type, purpose: Purpose, value: &Value) -> Value {
    match (kind, value) {
        (Type::Object(members), Value::Map(_)) => {
            let mut object = Value::Map(Default::default());
            for member in
                members.iter().filter(|it| !value[it.name].is_null() && !value[it.name].is_unknown())
            {
                for target in purpose.targets(member).iter().filter(|target| target.when.holds(value)) {
                    object.put(target.at, fields(member, purpose, &value[member.name]));
                }
            }
            object
        }
        (Type::List(element) | Type::Set(element), Value::List(items)) => {
            Value::List(items.iter().map(|item| convert(element, purpose, item)).collect())
        }
        (Type::Map(element), Value::Map(entries)) => (entries.iter().filter(|(_, entry)| !entry.is_null()))
            .map(|(key, entry)| (key, convert(element, purpose, entry)))
            .collect(),
        (Type::Json, Value::String(text)) => serde_json::from_str(text).unwrap_or_else(|_| value.clone()),
        _ => value.clone(),
    }
}

/// The edits that turn the list `held` into `wanted`, for an API that takes edits.
pub fn edits(attribute: &Attribute, held: &Value, wanted: &Value) -> Value {
    let UpdateStyle::Edits(key, remove) = attribute.update_style else {
        return fields(attribute, Purpose::Update, wanted);
    };
    let element = attribute.kind.element().unwrap_or(&attribute.kind);
    let dropped = held.items().iter().filter(|old| wanted.items().iter().all(|new| new[key] != old[key]));
    let removals = dropped.map(|old| {
        let mut edit = convert(element, Purpose::Update, &Value::from_iter([(key, old[key].clone())]));
        edit.set(remove, true);
        edit
    });
    let changed = wanted.items().iter().filter(|new| !held.items().contains(new));
    Value::List(removals.chain(changed.map(|new| convert(element, Purpose::Update, new))).collect())
}

pub fn trimmed<'a>(attribute: &Attribute, value: &'a Value) -> Cow<'a, Value> {
    match value {
        Value::String(text) if attribute.trimmed => Cow::Owned(text.trim().into()),
        Value::List(items) if attribute.trimmed => {
            Cow::Owned(Value::List(items.iter().map(|item| trimmed(attribute, item).into_owned()).collect()))
        }
        _ => Cow::Borrowed(value),
    }
}

/// `attributes`, with each write-only value standing in for its stored form.
pub fn with_secrets(declared: &[Attribute], attributes: &Value, config: &Value) -> Value {
    let mut complete = attributes.clone();
    for attribute in declared.iter().filter(|attribute| attribute.has_write_only) {
        let secret = &config[&attribute.write_only_name()];
        if !secret.is_null() {
            complete.put(&format!("/{}", attribute.name), secret.clone());
        }
    }
    complete
}
