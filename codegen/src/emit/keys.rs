//! The manual's page of override keys.

use serde_json::json;
use tfsmith_document::Problem;

use super::markdown::Templates;
use crate::reference;

pub fn page() -> Result<String, Problem> {
    const TEMPLATE: &str = "keys.md.jinja";
    let context = json!({ "sections": reference::sections() });
    Templates::new().render(TEMPLATE, context).map_err(|fault| Problem::new(TEMPLATE, fault))
}
