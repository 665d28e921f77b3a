//! Reads that lag a write: for a while they show an object as it was before.

use jiff::Timestamp;

use crate::store::{Object, Store};

/// An object as it was before a write. It is shown until both its time and its reads have run out.
pub struct Stale {
    pub object: Object,
    pub until: Timestamp,
    pub reads: u32,
}

#[derive(Default)]
pub struct Lag(Vec<Stale>);

impl Lag {
    /// A second write within the lag leaves readers with the oldest copy.
    pub fn add(&mut self, stale: Stale, now: Timestamp) {
        self.expire(now);
        if self.0.iter().all(|held| held.object.serial != stale.object.serial) {
            self.0.push(stale);
        }
    }

    /// The copies that a read sees: of the object that it names, or of all for a list, which isn't counted.
    pub fn seen_by(&mut self, id: Option<&str>, now: Timestamp) -> Vec<Object> {
        self.expire(now);
        let mut seen = Vec::new();
        for stale in self.0.iter_mut().filter(|stale| id.is_none_or(|id| id == stale.object.id())) {
            stale.reads = stale.reads.saturating_sub(id.is_some().into());
            seen.push(stale.object.clone());
        }
        seen
    }

    fn expire(&mut self, now: Timestamp) {
        self.0.retain(|stale| stale.reads > 0 || now < stale.until);
    }
}

/// Runs a read with these copies in place of the stored objects.
pub fn read_with<T>(store: &mut Store, copies: Vec<Object>, read: impl FnOnce(&mut Store) -> T) -> T {
    let current: Vec<_> = copies.iter().map(|copy| store.take(copy.kind, copy.id())).collect();
    copies.iter().for_each(|copy| store.put(copy.clone()));
    let answer = read(store);
    for (copy, current) in copies.iter().zip(current) {
        store.take(copy.kind, copy.id());
        if let Some(current) = current {
            store.put(current);
        }
    }
    answer
}
