//! What only Runpod needs, one feature in each file.

mod default_cost_center;
mod in_use;
mod mounts;
mod shared_polls;
mod taggable;
mod tags;
mod template_secrets;

use tfsmith_runtime::Extensions;

pub fn add_to(extensions: Extensions) -> Extensions {
    extensions
        .with(&default_cost_center::AttachmentOverDefault)
        .with(&default_cost_center::DefaultCostCenter)
        .with(&tags::Tags)
        .with(&in_use::InUse)
        .with(&mounts::Mounts)
        .with(&shared_polls::SharedPolls)
        .with(&template_secrets::TemplateSecrets)
}
