//! Reads an answer that is not a success.

use tfsmith_model::{Api, Value};

use super::error::Failure;
use super::request::Request;

/// Who refused, and the words to quote.
pub fn read(api: &Api, request: &Request, status: u16, body: &str) -> (Failure, String) {
    if (300..400).contains(&status) {
        let text = "The server redirects elsewhere, and the key does not follow. Check `base_url`.";
        return (Failure::Intercepted(status), text.to_owned());
    }
    let json = if body.is_empty() { Some(Value::Null) } else { serde_json::from_str(body).ok() };
    match json.filter(|json| request.operation.graphql.is_some() || api.own_error.holds(json)) {
        Some(json) => (Failure::Refused(status), explanation(api, &json).unwrap_or_else(|| body.to_owned())),
        None => {
            // Nothing says how a stranger's page would spell a secret that it echoes.
            let page = if request.secrets.is_empty() { body } else { "" };
            let text = format!("This answer is not the API's own; check `base_url` and any proxy.\n{page}");
            (Failure::Intercepted(status), text)
        }
    }
}

fn explanation(api: &Api, error: &Value) -> Option<String> {
    let mut text = error.at(api.error_detail?).as_str()?.to_owned();
    for fault in api.error_list.map(|pointer| error.at(pointer)).unwrap_or_default().items() {
        text += &format!("\n  - {}", fault.text());
    }
    Some(text)
}
