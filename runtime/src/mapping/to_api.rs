//! From attributes to the fields of a request.

use tfsmith_model::{Attribute, Call, Target, Type, Value};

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
        // Any other empty value is sent: `ports = []` asks for no ports, not for the API's default ones.
        let stands_for_none = attribute.null_if_empty && value.is_empty();
        if !(value.is_null() || value.is_unknown() || stands_for_none) {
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
    convert(&attribute.kind, purpose, &attribute.trim(value))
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
