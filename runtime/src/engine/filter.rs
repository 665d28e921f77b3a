//! Narrows a list by the arguments of a data source or of a `list` block.

use tfsmith_model::{Filter, Value, dotted};

use crate::{Diagnostic, Result};

pub fn any_is_given(filters: &[Filter], arguments: &Value) -> bool {
    filters.iter().any(|filter| !arguments[filter.argument].is_null())
}

pub fn retain(filters: &[Filter], arguments: &Value, objects: &mut Vec<Value>) -> Result<()> {
    for filter in filters.iter().filter(|filter| !arguments[filter.argument].is_null()) {
        let sought = &arguments[filter.argument];
        // An object without pairs has an empty list. With no list at all, "none match" would be a guess.
        let is_hidden = filter.pair.is_some() && objects.iter().all(|object| object.at(filter.at).is_null());
        if is_hidden && !objects.is_empty() && !sought.is_empty() {
            let detail =
                format!("The API shows `{}` on no object. The key may not read it.", dotted(filter.at));
            let summary = format!("Can't filter by {}", filter.argument);
            return Err(Diagnostic::error(summary, detail).on(filter.argument));
        }
        objects.retain(|object| matches(filter, sought, &object.at(filter.at)));
    }
    Ok(())
}

fn matches(filter: &Filter, sought: &Value, field: &Value) -> bool {
    let Some((key_at, value_at)) = filter.pair else { return field == sought };
    sought.entries().iter().all(|(key, value)| {
        let mut with_key = field.items().iter().filter(|pair| pair.at(key_at).as_str() == Some(key));
        with_key.any(|pair| value.is_null() || *pair.at(value_at) == *value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_that_the_api_hides_are_an_error_and_not_an_empty_list() {
        let filters = [Filter { argument: "labels", at: "/labels", pair: Some(("/k", "/v")) }];
        let parse = |text| serde_json::from_str::<Value>(text).unwrap();
        let kept = |objects| {
            let mut objects = parse(objects).items().to_vec();
            retain(&filters, &parse(r#"{"labels": {"a": null}}"#), &mut objects).map(|()| objects.len())
        };
        assert_eq!(kept(r#"[{"labels": [{"k": "a", "v": ""}]}, {"labels": []}, {}]"#).ok(), Some(1));
        assert_eq!(kept("[]").ok(), Some(0));
        assert!(kept("[{}]").is_err());
    }
}
