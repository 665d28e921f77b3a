//! Terraform's MessagePack encoding of values.

use rmpv::ValueRef;
use tfsmith_model::{Attribute, Number, Type, Value};

use crate::{Diagnostic, Result};

/// Reads an object with these attributes. The schema is needed since a number may arrive as a string.
pub fn decode(mut bytes: &[u8], attributes: &'static [Attribute]) -> Result<Value> {
    if bytes.is_empty() {
        return Ok(Value::Null);
    }
    let packed = rmpv::decode::read_value_ref(&mut bytes).ok();
    packed.and_then(|packed| unpack(&packed, &Type::Object(attributes))).ok_or_else(|| {
        Diagnostic::error(
            "Undecodable value",
            "Terraform sent a value that does not fit the provider's schema.",
        )
    })
}

/// Writes an object with exactly these attributes: missing ones are null, and others are left out.
pub fn encode(value: &Value, attributes: &[Attribute]) -> Vec<u8> {
    let packed = if value.is_null() { ValueRef::Nil } else { pack_object(value, attributes) };
    let mut bytes = Vec::with_capacity(512);
    rmpv::encode::write_value_ref(&mut bytes, &packed).expect("a vector takes every write");
    bytes
}

fn unpack(packed: &ValueRef, kind: &Type) -> Option<Value> {
    Some(match (packed, kind) {
        (ValueRef::Nil, _) => Value::Null,
        // Refined unknowns are another extension type, and need no refined answer.
        (ValueRef::Ext(..), _) => Value::Unknown,
        (ValueRef::Boolean(value), Type::Bool) => (*value).into(),
        (ValueRef::Integer(int), Type::Number) => {
            Value::Number(int.as_i64().map_or_else(|| Number::Decimal(int.to_string()), Number::Int))
        }
        (ValueRef::F64(float), Type::Number) => Value::Number(Number::Float(*float)),
        (ValueRef::String(text), Type::Number) => Value::Number(Number::Decimal(text.as_str()?.to_owned())),
        (ValueRef::String(text), Type::String | Type::Json) => text.as_str()?.into(),
        (ValueRef::Array(items), Type::List(element) | Type::Set(element)) => {
            Value::List(items.iter().map(|item| unpack(item, element)).collect::<Option<_>>()?)
        }
        (ValueRef::Map(entries), Type::Map(_) | Type::Object(_)) => {
            let entry = |(key, value): &(ValueRef, ValueRef)| {
                let ValueRef::String(key) = key else { return None };
                let key = key.as_str()?;
                let member = || kind.members().iter().find(|member| member.name == key).map(|it| &it.kind);
                Some((key.to_owned(), unpack(value, kind.element().or_else(member)?)?))
            };
            entries.iter().map(entry).collect::<Option<_>>()?
        }
        _ => return None,
    })
}

fn pack<'a>(value: &'a Value, kind: &Type) -> ValueRef<'a> {
    let element = kind.element().unwrap_or(&Type::String);
    match (value, kind) {
        (Value::Null, _) => ValueRef::Nil,
        (Value::Unknown, _) => ValueRef::Ext(0, &[0]),
        (Value::Bool(value), _) => ValueRef::Boolean(*value),
        (Value::Number(Number::Int(int)), _) => (*int).into(),
        (Value::Number(Number::Float(float)), _) => ValueRef::F64(*float),
        (Value::Number(Number::Decimal(text)) | Value::String(text), _) => text.as_str().into(),
        (Value::List(items), _) => ValueRef::Array(items.iter().map(|item| pack(item, element)).collect()),
        (Value::Map(_), Type::Object(members)) => pack_object(value, members),
        (Value::Map(entries), _) => ValueRef::Map(
            entries.iter().map(|(key, entry)| (key.as_str().into(), pack(entry, element))).collect(),
        ),
    }
}

fn pack_object<'a>(object: &'a Value, members: &[Attribute]) -> ValueRef<'a> {
    let pack_member = |member: &Attribute| (member.name.into(), pack(&object[member.name], &member.kind));
    ValueRef::Map(members.iter().map(pack_member).collect())
}
