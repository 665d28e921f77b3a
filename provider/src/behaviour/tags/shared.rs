//! The account's tags. Each pair of a key and a value is one object, which everything that has it shares.
//!
//! So none is ever changed or deleted: that would reach every other object with the pair, and even a tag that looks
//! unused may be about to be attached by another run.

use generated::hooks::{create_tag, list_tags};
use tfsmith_runtime::ApiError;
use tfsmith_runtime::http::Request;
use tfsmith_runtime::model::Value;
use tfsmith_runtime::session::{Session, Store};
use tokio::sync::Mutex;

use crate::behaviour::taggable::list_all;

/// Held while a tag is made, so that parallel creates make each one once.
const KNOWN: Store<Mutex<Option<Vec<Value>>>> = Store::named("the account's tags");

pub fn is_pair(tag: &Value, key: &str, value: &Value) -> bool {
    tag["key"].as_str() == Some(key) && tag["value"] == *value
}

/// The id of the tag with this key and value, which is made if there is none.
pub async fn id_of(session: &Session, key: &str, value: &Value) -> Result<Value, ApiError> {
    let known = KNOWN.get(session);
    let mut known = known.lock().await;
    let tags = match &mut *known {
        Some(tags) => tags,
        None => known.insert(list_all(session, &list_tags::OPERATION).await?),
    };
    let find = |tags: &[Value]| tags.iter().find(|tag| is_pair(tag, key, value)).map(|tag| tag["id"].clone());
    if let Some(id) = find(tags) {
        return Ok(id);
    }

    let mut request = Request::new(&create_tag::OPERATION);
    request.parts.put(create_tag::input::KEY, key.into());
    request.parts.put(create_tag::input::VALUE, value.clone());
    match session.send(&request).await {
        Ok(tag) => {
            let id = tag["id"].clone();
            tags.push(tag);
            Ok(id)
        }
        // Another run made it first, or this one did and lost the answer.
        Err(error) if error.status() == Some(409) || error.may_have_happened() => {
            *tags = list_all(session, &list_tags::OPERATION).await?;
            find(tags).ok_or(error)
        }
        Err(error) => Err(error),
    }
}
