//! A template's readme can be written only by saving the whole template again through GraphQL.

use generated::hooks::whole_template::output as field;
use generated::hooks::{save_template, whole_template};
use generated::resources::runpod_template::attribute::{ID, README};
use tfsmith_runtime::model::{Value, dotted};
use tfsmith_runtime::{Diagnostic, HookCall, Result};

const CATEGORIES: [&str; 4] = ["AMD", "CPU", "GPU", "NVIDIA"];

pub async fn write(call: HookCall) -> Result<Value> {
    let id = call.attributes[ID].clone();
    let mut template = call.send(&whole_template::OPERATION, [(whole_template::input::ID, id)]).await?;

    // The save stores a default for whatever it isn't given, so going on would damage the template.
    let missing = [field::NAME, field::CONTAINER_DISK_IN_GB, field::VOLUME_IN_GB]
        .into_iter()
        .find(|it| template.at(it).is_null());
    let has_category = template.at(field::CATEGORY).as_str().is_some_and(|it| CATEGORIES.contains(&it));
    if let Some(unusable) = missing.or((!has_category).then_some(field::CATEGORY)) {
        let detail = format!(
            "GraphQL reports no usable `{}`, which saving the readme would overwrite.",
            dotted(unusable)
        );
        return Err(Diagnostic::error("Could not write the readme", detail));
    }
    for (required, empty) in [(field::DOCKER_ARGS, "".into()), (field::ENV, Value::List(Vec::new()))] {
        if template.at(required).is_null() {
            template.put(required, empty);
        }
    }
    template.entries_mut().retain(|_, value| !value.is_null());

    let readme = call.attributes[README].clone();
    let inputs = [(save_template::input::INPUT, template), (save_template::input::INPUT_README, readme)];
    call.send(&save_template::OPERATION, inputs).await?;
    Ok(call.attributes)
}
