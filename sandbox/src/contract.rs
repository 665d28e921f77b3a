//! The OpenAPI document: routes requests, and checks them and their answers.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, ValidationError, Validator};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};
use tfsmith_document::{Source, overlay};

use crate::json::{entries, items, text};
use crate::problem::Problem;

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    let base = Source::new("runpod-v2.yaml", include_str!("../../spec/runpod-v2.yaml"));
    let additions = Source::new("overlay.yaml", include_str!("../../spec/overlay.yaml"));
    let mut document = base.parse().expect("the built-in document parses");
    overlay::apply(&mut document, &additions).expect("the built-in overlay applies");
    document
});

static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(|| {
    let mut operations = Vec::new();
    for (path, item) in entries(&DOCUMENT["paths"]) {
        let methods = entries(item).filter(|(_, operation)| operation["operationId"].is_string());
        operations.extend(methods.map(|(method, operation)| Operation::new(method, path, item, operation)));
    }
    // Literal segments win: /registries/delegations is not a registry's id.
    operations.sort_by_key(|operation| operation.segments.iter().filter(|segment| segment.is_none()).count());
    operations
});

pub fn operations() -> &'static [Operation] {
    &OPERATIONS
}

pub fn operation(id: &str) -> Option<&'static Operation> {
    operations().iter().find(|operation| operation.id == id)
}

/// The operation at a method and path, with the values of its path parameters in order.
pub fn route(method: &str, path: &str) -> Result<(&'static Operation, Vec<String>), Problem> {
    let segments: Vec<_> =
        path.split('/').map(|segment| percent_decode_str(segment).decode_utf8_lossy()).collect();
    let mut refusal = Problem::new(404, "The requested path was not found.");
    for operation in operations().iter().filter(|operation| operation.segments.len() == segments.len()) {
        let pairs = || operation.segments.iter().zip(&segments);
        if pairs().all(|(literal, segment)| literal.map_or(!segment.is_empty(), |literal| literal == segment))
        {
            if operation.method == method {
                let ids = pairs().filter(|(literal, _)| literal.is_none()).map(|(_, id)| id.to_string());
                return Ok((operation, ids.collect()));
            }
            refusal = Problem::new(405, format!("{method} is not allowed on this path."));
        }
    }
    Err(refusal)
}

pub struct Operation {
    pub id: String,
    /// What a key needs for it, such as `pods:write`.
    pub scope: Option<&'static str>,
    method: String,
    /// `None` stands for a parameter.
    segments: Vec<Option<&'static str>>,
    query: Schema,
    refuses_unknown_parameters: bool,
    body: Option<Schema>,
    /// The declared statuses, each with the schema of its JSON body if it has one.
    answers: HashMap<&'static str, Option<Schema>>,
}

impl Operation {
    fn new(method: &str, path: &'static str, item: &'static Value, operation: &'static Value) -> Self {
        let parameters =
            items(&item["parameters"]).iter().chain(items(&operation["parameters"])).map(resolve);
        let query: Map<_, _> = parameters
            .filter(|parameter| parameter["in"] == "query")
            .map(|parameter| {
                (text(&parameter["name"]).into(), parameter.get("schema").cloned().unwrap_or(json!({})))
            })
            .collect();
        let json_schema =
            |holder| resolve(holder).pointer("/content/application~1json/schema").cloned().map(Schema::new);
        Self {
            id: text(&operation["operationId"]).into(),
            scope: operation["x-runpod-scope"].as_str(),
            method: method.to_uppercase(),
            segments: path
                .split('/')
                .map(|segment| Some(segment).filter(|_| !segment.starts_with('{')))
                .collect(),
            query: Schema::new(json!({"properties": query})),
            refuses_unknown_parameters: operation["x-runpod-strict-query"] == true,
            body: json_schema(&operation["requestBody"]),
            answers: entries(&operation["responses"])
                .map(|(status, answer)| (&**status, json_schema(answer)))
                .collect(),
        }
    }

    /// The declared query parameters, typed and checked. Most operations ignore the others.
    pub fn read_query(&self, query: &str) -> Result<Value, Problem> {
        let mut values = Map::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let declared = self.query.source["properties"].get(&*name);
            if declared.is_none() && self.refuses_unknown_parameters {
                return Err(Problem::invalid(vec![format!("$.{name}: unknown parameter")]));
            }
            if let Some(schema) = declared
                && values.insert(name.to_string(), typed(&value, schema)).is_some()
            {
                return Err(Problem::invalid(vec![format!("$.{name}: given more than once")]));
            }
        }
        let values = Value::Object(values);
        self.query.check(&values).map_err(Problem::invalid)?;
        Ok(values)
    }

    /// The largest `limit` of a paged list.
    pub fn page_limit(&self) -> Option<usize> {
        Some(resolve(&self.query.source["properties"]["limit"])["maximum"].as_u64()? as usize)
    }

    pub fn check_body(&self, body: Option<&Value>) -> Result<(), Problem> {
        match (&self.body, body) {
            (Some(schema), Some(body)) => schema.check(body),
            (Some(_), None) => Err(vec!["$: a request body is required".into()]),
            (None, Some(_)) => Err(vec!["$: this operation takes no request body".into()]),
            (None, None) => Ok(()),
        }
        .map_err(Problem::invalid)
    }

    pub fn check_answer(&self, status: u16, body: &Value) -> Result<(), Vec<String>> {
        match self.answers.get(&*status.to_string()) {
            Some(Some(schema)) => schema.check(body),
            Some(None) if body.is_null() => Ok(()),
            Some(None) => Err(vec![format!("status {status} has no JSON body")]),
            None => Err(vec![format!("status {status} is not declared")]),
        }
    }
}

/// A schema that is compiled at its first use.
struct Schema {
    source: Value,
    validator: OnceLock<Validator>,
}

impl Schema {
    fn new(source: Value) -> Self {
        Self { source, validator: OnceLock::new() }
    }

    fn check(&self, value: &Value) -> Result<(), Vec<String>> {
        let validator = self.validator.get_or_init(|| {
            let rooted =
                json!({"allOf": [self.source], "components": {"schemas": DOCUMENT["components"]["schemas"]}});
            let options = jsonschema::options().with_draft(Draft::Draft202012).should_validate_formats(true);
            // Job URLs are declared as URIs, yet hold a `{job_id}` placeholder.
            options
                .with_format("uri", |uri| uri.starts_with("https://"))
                .build(&rooted)
                .expect("the built-in schemas compile")
        });
        if validator.is_valid(value) {
            return Ok(());
        }
        // A failed subschema leaves all its properties unevaluated, so that error counts only alone.
        let (unknown, other): (Vec<_>, Vec<_>) = (validator.iter_errors(value).take(20))
            .partition(|error| matches!(error.kind(), ValidationErrorKind::UnevaluatedProperties { .. }));
        Err(if other.is_empty() { unknown } else { other }.iter().map(describe).collect())
    }
}

/// A JSON path, a colon and a reason.
fn describe(error: &ValidationError) -> String {
    let mut path = String::from("$");
    for segment in error.instance_path().as_str().split('/').skip(1) {
        path +=
            &if segment.parse::<usize>().is_ok() { format!("[{segment}]") } else { format!(".{segment}") };
    }
    match error.kind() {
        ValidationErrorKind::Required { property } => {
            format!("{path}: missing property '{}'", text(property))
        }
        _ => format!("{path}: {}", error.masked()),
    }
}

fn resolve(value: &Value) -> &Value {
    let target = value["$ref"].as_str().and_then(|reference| DOCUMENT.pointer(reference.strip_prefix('#')?));
    target.map_or(value, resolve)
}

/// A query value as its declared type. One that doesn't parse stays a string, for the schema to refuse.
fn typed(value: &str, schema: &Value) -> Value {
    let schema = resolve(schema);
    match text(&schema["type"]) {
        "array" => value.split(',').map(|item| typed(item, &schema["items"])).collect(),
        "integer" => value.parse::<i64>().map_or_else(|_| value.into(), Value::from),
        "number" => value.parse::<f64>().map_or_else(|_| value.into(), Value::from),
        "boolean" => value.parse::<bool>().map_or_else(|_| value.into(), Value::from),
        _ => value.into(),
    }
}
