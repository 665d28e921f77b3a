//! Lets an object be replaced while another holds it in a list, as a machine holds a mounted disk.
//!
//! Terraform deletes the old object before it updates those that refer to it, and the API refuses that
//! while it is held. Only if the holder is replaced as well does the holder go first.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use tfsmith_model::{UpdateStyle, Value};

use super::intent::{Intent, Step};
use crate::session::Session;

/// The keys of the objects that this plan replaces. Terraform plans an object before any that refers to it.
#[derive(Default)]
struct Replaced(Mutex<HashSet<String>>);

pub fn note_replaced(session: &Session, key: &str) {
    session.shared::<Replaced>("").0.lock().unwrap_or_else(PoisonError::into_inner).insert(key.to_owned());
}

/// Turns an edit of a list into a replacement if an entry gives way to its own successor.
pub fn follow_replacements(session: &Session, prior: &Value, intent: &mut Intent) {
    let replaced = session.shared::<Replaced>("");
    let replaced = replaced.0.lock().unwrap_or_else(PoisonError::into_inner);
    for change in &mut intent.changes {
        if let (UpdateStyle::Edits(key, _), Step::Send(wanted)) =
            (change.attribute.update_style, &change.step)
            && (wanted.is_unknown() || wanted.items().iter().any(|entry| entry[key].is_unknown()))
            && prior[change.attribute.name].items().iter().any(|entry| replaced.contains(&*entry[key].text()))
        {
            change.step = Step::Replace;
        }
    }
}
