//! Brings one level of a 2.0 or 3.1 schema to the 3.0 that `openapiv3` reads, and carries the rest beside it.

use std::collections::BTreeMap;

use openapiv3::{AnySchema, SchemaData};
use serde_json::{Map, Value as Json, json};
use tfsmith_model::child_pointer;

use super::Document;

/// Nested schemas are pointers, and are read only when something follows them.
#[derive(Default)]
pub struct Schema {
    pub data: SchemaData,
    pub facts: AnySchema,
    /// What `$ref` and `allOf` add.
    pub bases: Vec<String>,
    /// The arms of `oneOf` and `anyOf`, without a null arm.
    pub arms: Vec<String>,
    pub properties: Vec<(&'static str, String)>,
    pub items: Option<String>,
    pub additional: Option<String>,
    pub dependent_required: BTreeMap<String, Vec<String>>,
    /// It allows several types, so no one Terraform type fits.
    pub is_mixed: bool,
}

const DATA: [&str; 6] = ["nullable", "readOnly", "writeOnly", "deprecated", "description", "default"];
#[rustfmt::skip]
const FACTS: [&str; 14] = [
    "type", "format", "enum", "pattern", "required", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
    "minLength", "maxLength", "minItems", "maxItems", "uniqueItems",
];

pub fn schema(document: &Document, pointer: &str) -> Option<Schema> {
    let json = document.at(pointer);
    let Json::Object(keywords) = json else {
        // `true` allows anything, as does a schema that is left out.
        return (json.is_boolean()
            || json.is_null()
            || document.parse::<Map<_, _>>(pointer, json, "schema").is_some())
        .then(Schema::default);
    };
    let pick = |keys: &[&str]| -> Map<_, _> {
        keys.iter().filter_map(|key| Some((key.to_string(), keywords.get(*key)?.clone()))).collect()
    };
    let (mut data, mut facts) = (pick(&DATA), pick(&FACTS));
    let mut schema = Schema::default();

    let is_null = |kind: &Json| kind.is_null() || kind == "null";
    if let Some(Json::Array(kinds)) = keywords.get("type") {
        let others: Vec<_> = kinds.iter().filter(|kind| !is_null(kind)).collect();
        data.insert("nullable".into(), json!(others.len() < kinds.len()));
        schema.is_mixed = others.len() > 1;
        facts.insert("type".into(), others.first().map_or(Json::Null, |kind| (*kind).clone()));
    }
    if json["x-nullable"] == true {
        data.insert("nullable".into(), json!(true));
    }
    if json["type"] == "file" {
        facts.insert("type".into(), json!("string"));
    }
    // That is a Swagger 2.0 parameter's own flag, which many documents also put on a property.
    if json["required"].is_boolean() {
        facts.remove("required");
    }
    // JSON Schema counts 1.0 as an integer.
    for count in ["minLength", "maxLength", "minItems", "maxItems"] {
        if let Some(whole) = json[count].as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0) {
            facts.insert(count.into(), json!(whole as u64));
        }
    }
    if let Some(only) = keywords.get("const") {
        facts.insert("enum".into(), json!([only]));
    }
    for (exclusive, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if let Some(number @ Json::Number(_)) = keywords.get(exclusive) {
            facts.extend([(bound.into(), number.clone()), (exclusive.into(), json!(true))]);
        }
    }
    if let Some(name) = keywords
        .get("discriminator")
        .map(|it| it.get("propertyName").unwrap_or(it))
        .filter(|it| it.is_string())
    {
        data.insert("discriminator".into(), json!({ "propertyName": name }));
    }

    let elements = |key: &'static str| {
        json[key]
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(move |(index, it)| (format!("{pointer}/{key}/{index}"), it))
    };
    if let Some(reference) = json["$ref"].as_str() {
        schema.bases.push(document.target(pointer, reference)?);
    }
    schema.bases.extend(elements("allOf").map(|(pointer, _)| pointer));
    for (pointer, arm) in elements("oneOf").chain(elements("anyOf")) {
        match arm.get("type") {
            Some(kind) if is_null(kind) => drop(data.insert("nullable".into(), json!(true))),
            _ => schema.arms.push(pointer),
        }
    }
    let properties = format!("{pointer}/properties");
    let names = json["properties"].as_object().into_iter().flatten().filter(|(_, it)| **it != false);
    schema.properties = names.map(|(name, _)| (name.as_str(), child_pointer(&properties, name))).collect();
    let nested = |key: &str| json[key].is_object().then(|| format!("{pointer}/{key}"));
    schema.items = nested("items").filter(|_| json["prefixItems"].is_null());
    schema.additional = nested("additionalProperties");
    if let Some(dependent) = keywords.get("dependentRequired") {
        schema.dependent_required = document.parse(pointer, dependent, "schema")?;
    }
    schema.data = document.parse(pointer, &data.into(), "schema")?;
    schema.facts = document.parse(pointer, &facts.into(), "schema")?;
    Some(schema)
}
