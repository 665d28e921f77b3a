//! How an attribute changes.

use tfsmith_model::Literal;

use crate::overrides::condition::Condition;
use crate::overrides::edit_list::Edits;
use crate::overrides::fallback::Fallback;
use crate::overrides::form::Form;
use crate::overrides::keys::Enabled;
use crate::overrides::merged_map::Merge;
use crate::overrides::place::Place;
use crate::overrides::run_state::Transitions;
use crate::overrides::value::{At, Text, Value};

keys! {
    /// # Changing a value
    pub struct Changes {
        /// Changing it replaces the resource, although the update takes it.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { immutable: true }
        /// ```
        pub immutable: Option<At<bool>>,
        /// The field of the update that gives it a new value, so that even a key changes in place. That is inferred for
        /// `new_NAME`, and for the key's own field unless the update is a PUT.
        ///
        /// ```yaml
        /// operations: { update: [relabelGear, updateGear] }
        /// attributes:
        ///   note: { renamed_by: caption }
        /// ```
        #[needs(TopLevel, Resource)]
        pub renamed_by: Option<Text>,
        /// Setting it replaces an object for which this condition holds.
        ///
        /// ```yaml
        /// attributes:
        ///   mounts: { replace_when: { hub: present } }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub replace_when: Option<Condition>,
        /// Changing it causes the resource's `disruption`, so the plan warns.
        ///
        /// ```yaml
        /// disruption: That stops the gear for a minute.
        /// attributes:
        ///   size: { disruptive: true }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub disruptive: bool,
        /// A smaller number fails the plan.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { grow_only: true }
        /// ```
        #[needs(Resource, Sent, Number)]
        pub grow_only: bool,
        /// The bill grows with it. If it is not configured and the object has more than the default, the plan warns.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { default: 1, costly: true }
        /// ```
        #[needs(TopLevel, Resource, Sent, Number)]
        pub costly: Option<At<bool>>,
        /// What removing the argument sends, or `never` if the object keeps its value.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { clear: "" }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub clear: Option<At<Clear>>,
        /// It is sent whenever one of these attributes is. `"*"` means every update.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { send_with: [size] }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub send_with: Vec<Text>,
        /// While it is true the object refuses changes, so it is turned off first and on last. A plan that deletes
        /// or replaces a locked object fails.
        ///
        /// ```yaml
        /// attributes:
        ///   locked: { lock: true }
        /// ```
        #[needs(TopLevel, Resource, Sent, Bool)]
        pub lock: bool,
        /// The API replaces the map whole, so the keys that others own are read and sent back.
        ///
        /// ```yaml
        /// attributes:
        ///   labels: { merge: true }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub merge: Option<At<Enabled<Merge>>>,
        /// The update takes a list of edits, so only the entries that changed are sent.
        ///
        /// ```yaml
        /// attributes:
        ///   mounts:
        ///     edits: { key: shaft_id, remove: detach }
        /// ```
        #[needs(TopLevel, Resource, Sent, List)]
        pub edits: Option<Edits>,
        /// Its value is reached through calls such as start and stop. One attribute of a resource can have this.
        ///
        /// ```yaml
        /// attributes:
        ///   desired_state:
        ///     type: string
        ///     transitions:
        ///       status: status
        ///       to:
        ///         RUNNING: { from: [STOPPED, FAILED], call: startGear }
        ///         STOPPED: { from: [RUNNING], call: stopGear, data_loss: Stopping resets the counter. }
        /// ```
        #[needs(TopLevel, Resource)]
        pub transitions: Option<At<Transitions>>,
        /// Lets users list other values, which are tried in order when a create is refused. One attribute of a
        /// resource can have this.
        ///
        /// ```yaml
        /// attributes:
        ///   metal:
        ///     fallback: { alternatives: other_metals, outcome: metal_in_use, on: lack_of_stock }
        ///
        /// # provider.yaml
        /// errors:
        ///   hints:
        ///     lack_of_stock: { status: 409, contains: out of stock, advice: Try another metal. }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub fallback: Option<At<Fallback>>,
        /// The hook that writes it, after the other writes, if it differs. If it fails during a create, that is a
        /// warning, and the next apply tries again.
        ///
        /// ```yaml
        /// attributes:
        ///   engraving: { type: string, hook: engrave }
        /// ```
        #[needs(TopLevel, Resource)]
        pub hook: Option<Text>,
    }
}

#[derive(Clone, Copy)]
pub enum Clear {
    Never,
    With(Literal),
}

impl Value for Clear {
    fn form() -> Form {
        Form::Either(vec![Form::Words(vec!["never"]), Form::Any])
    }

    fn read(place: Place) -> Option<Self> {
        if *place.json() == "never" { Some(Self::Never) } else { Literal::read(place).map(Self::With) }
    }
}
