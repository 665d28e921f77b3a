//! Larger and newer OpenAPI documents, made from a real one.

use serde_json::{Value, json};

const COMPONENTS: [&str; 5] = ["schemas", "parameters", "requestBodies", "responses", "headers"];

/// The document with its paths, operations and components there `copies` times, each under names of its own.
pub fn repeated(original: &Value, copies: usize) -> Value {
    let mut document = original.clone();
    for copy in 1..copies {
        let prefix = format!("copy{copy}");
        let mut renamed = original.clone();
        rename_uses(&mut renamed, &prefix);

        for (path, item) in renamed["paths"].as_object().into_iter().flatten() {
            let segments = path.split('/').map(|segment| {
                let is_version = segment.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
                let is_name = !(segment.is_empty() || segment.starts_with('{') || is_version);
                if is_name { format!("{prefix}-{segment}") } else { segment.to_owned() }
            });
            document["paths"][segments.collect::<Vec<_>>().join("/")] = item.clone();
        }
        for kind in COMPONENTS {
            for (name, component) in renamed["components"][kind].as_object().into_iter().flatten() {
                document["components"][kind][format!("{name}_{prefix}")] = component.clone();
            }
        }
    }
    document
}

/// The document with one more optional field in every named object.
pub fn revised(mut document: Value) -> Value {
    for schema in document["components"]["schemas"].as_object_mut().into_iter().flat_map(|it| it.values_mut())
    {
        if let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) {
            properties.insert("addedLater".to_owned(), json!({ "type": "string" }));
        }
    }
    document
}

fn rename_uses(value: &mut Value, mark: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| rename_uses(item, mark)),
        Value::Object(members) => {
            members.values_mut().for_each(|member| rename_uses(member, mark));
            if let Some(Value::String(id)) = members.get_mut("operationId") {
                *id += &format!("_{mark}");
            }
        }
        Value::String(pointer) if pointer.starts_with("#/components/") => {
            let mut parts: Vec<_> = pointer.split('/').map(str::to_owned).collect();
            if parts.len() > 3 && COMPONENTS.contains(&parts[2].as_str()) {
                parts[3] += &format!("_{mark}");
                *pointer = parts.join("/");
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_refers_to_its_own_components() {
        let get = json!({ "operationId": "getGear", "schema": { "$ref": "#/components/schemas/Gear" } });
        let original = json!({
            "paths": { "/v1/gears/{id}": { "get": get } },
            "components": { "schemas": { "Gear": { "type": "object" } } },
        });
        let document = repeated(&original, 10);
        assert_eq!(document["paths"].as_object().unwrap().len(), 10);
        assert_eq!(
            document["paths"]["/v1/copy9-gears/{id}"]["get"],
            json!({ "operationId": "getGear_copy9", "schema": { "$ref": "#/components/schemas/Gear_copy9" } })
        );
        assert_eq!(document["components"]["schemas"]["Gear_copy9"], json!({ "type": "object" }));
    }
}
