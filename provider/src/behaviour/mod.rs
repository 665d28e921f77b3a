//! What only Runpod needs, one feature in each file.

mod in_use;
mod mounts;
mod shared_polls;
mod template_secrets;

use tfsmith_runtime::Extensions;

pub fn add_to(extensions: Extensions) -> Extensions {
    extensions
        .with(&in_use::InUse)
        .with(&mounts::Mounts)
        .with(&shared_polls::SharedPolls)
        .with(&template_secrets::TemplateSecrets)
}
