//! Rewrites the provider block, in which some values are no longer valid.

use hcl_edit::structure::Block;
use tfsmith_model::{Loss, Removal};

use super::pins;
use super::walker::Walker;
use crate::analysis::settings::{Setting, is_droppable, is_refused};
use crate::notice::Level;
use crate::syntax::nodes::{argument, span};

impl<'a> Walker<'_, 'a> {
    pub fn provider_block(&mut self, block: &'a Block) {
        let schema = &self.scope.context.provider.schema;
        if let Some(version) = argument(block, "version")
            && let Some(pin) = pins::wanted(self.scope, version.as_str())
        {
            self.patch.replace(span(version), pin);
        }
        for removal in schema.history.removals.iter().filter(|removal| removal.loss == Loss::RefusedValues) {
            self.refused_setting(block, removal);
        }
        self.arguments(block, schema, self.scope.age.since);
    }

    /// Only a value that is the same in every run is dropped. Without `base_url = var.url`, a run that
    /// passes a URL of its own would go to the default one.
    fn refused_setting(&mut self, block: &Block, removal: &Removal) {
        let Removal { name, advice, .. } = *removal;
        let Some(attribute) = block.body.get_attribute(name) else { return };
        let provider = self.scope.context.provider;
        match Setting::of(self.scope.module, &attribute.value) {
            Setting::Fixed(value) if is_droppable(provider, name, &value) => {
                if self.source.is_override() {
                    // Deleting it would bring back the value that it overrides.
                    self.patch.replace(span(&attribute.value), "null".to_owned());
                } else {
                    self.patch.delete(block, attribute);
                }
                self.tell(Level::Note, attribute, format!("`{name}` is dropped. {advice}"));
            }
            Setting::Fixed(value) | Setting::Variable(value) if !is_refused(provider, name, &value) => {}
            Setting::Variable(_) => {
                let message =
                    format!("Change the value of the variable in `{name}`, or make it null. {advice}");
                self.tell(Level::Action, attribute, message);
            }
            Setting::Unknown if self.scope.age.since > removal.before => {}
            Setting::Fixed(_) | Setting::Unknown => {
                self.tell(Level::Action, attribute, format!("Check `{name}`. {advice}"))
            }
        }
    }
}
