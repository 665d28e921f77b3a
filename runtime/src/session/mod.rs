//! A configured provider: its client, and what it remembers for the length of one Terraform operation.

mod activity;
mod command;
pub mod scope;
mod settings;

use std::any::Any;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use tfsmith_model::{Operation, Provider, Value, setting};
use tokio::sync::{OwnedMappedMutexGuard, OwnedMutexGuard};

pub use self::activity::Activity;
pub use self::command::{Command, Purpose};
use crate::Result;
use crate::http::{Answer, ApiError, Client, Request, Signer, Stop};

type Stores = HashMap<(&'static str, String), Arc<dyn Any + Send + Sync>>;

/// When a refresh reads the attributes that cost a request for each object.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LiveAttributes {
    Always,
    WhenChanged,
    Never,
}

pub struct Session {
    pub provider: &'static Provider,
    pub stop: Stop,
    pub activity: Activity,
    /// With the environment and the defaults filled in.
    pub settings: Value,
    /// A configured credential that is not known yet. The environment's stands in, and may be another account's.
    pub provisional_credential: Option<&'static str>,
    /// The name of a setting that is still unknown, if that keeps the client from being made.
    client: Result<Client, &'static str>,
    stores: Mutex<Stores>,
    writes: AtomicU64,
}

impl Session {
    pub fn new(provider: &'static Provider, config: &Value, signer: Signer, stop: Stop) -> Result<Self> {
        let settings = settings::resolve(provider, config)?;
        // An unknown URL must not fall back to the default one: the key goes only where the user points it.
        let mut needed =
            setting::DESTINATION.into_iter().chain(setting::CREDENTIALS).chain([setting::SCOPES]);
        let client = match needed.find(|name| !settings[name].is_known()) {
            Some(unknown) => Err(unknown),
            None => Ok(Client::new(
                &provider.api,
                settings::connection(provider, &settings, signer)?,
                stop.clone(),
            )),
        };
        Ok(Self {
            provider,
            stop,
            settings,
            provisional_credential: setting::CREDENTIALS.into_iter().find(|name| config[name].is_unknown()),
            client,
            activity: Activity::default(),
            stores: Mutex::default(),
            writes: AtomicU64::new(0),
        })
    }

    pub fn client(&self, operation: &'static Operation) -> Result<&Client, ApiError> {
        self.client.as_ref().map_err(|name| {
            let text =
                format!("The provider's `{name}` is not known until apply. Apply what it depends on first.");
            ApiError::invalid(operation, text)
        })
    }

    /// The body of the answer, or null.
    pub async fn send(&self, request: &Request) -> Result<Value, ApiError> {
        Ok(self.call(request).await?.body)
    }

    pub async fn call(&self, request: &Request) -> Result<Answer, ApiError> {
        let answer = self.client(request.operation)?.call(request).await;
        self.writes.fetch_add(u64::from(!request.operation.is_read()), Ordering::Relaxed);
        answer
    }

    pub fn live_attributes(&self) -> LiveAttributes {
        match self.settings[setting::LIVE_ATTRIBUTES] {
            Value::Bool(true) => LiveAttributes::Always,
            Value::Bool(false) => LiveAttributes::Never,
            _ => LiveAttributes::WhenChanged,
        }
    }

    /// The `T` that this session keeps under a store's name and a key.
    fn stored<T: Default + Send + Sync + 'static>(&self, name: &'static str, key: &str) -> Arc<T> {
        let mut stores = self.stores.lock();
        let entry = stores.entry((name, key.to_owned())).or_insert_with(|| Arc::new(T::default()));
        entry.clone().downcast().expect("each store has a name of its own")
    }
}

/// Something that all calls in one session share, such as the keys that creates have taken.
pub struct Store<T> {
    name: &'static str,
    holds: PhantomData<fn() -> T>,
}

impl<T: Default + Send + Sync + 'static> Store<T> {
    pub const fn named(name: &'static str) -> Self {
        Self { name, holds: PhantomData }
    }

    pub fn get(&self, session: &Session) -> Arc<T> {
        session.stored(self.name, "")
    }

    /// For a store with one `T` for each key, such as a type's name.
    pub fn get_for(&self, session: &Session, key: &str) -> Arc<T> {
        session.stored(self.name, key)
    }
}

/// A [`Store`] of what was read, which starts afresh after any write.
pub struct Cache<T>(Store<tokio::sync::Mutex<Cached<T>>>);

#[derive(Default)]
pub struct Cached<T> {
    writes_before: u64,
    value: T,
}

impl<T: Default + Send + 'static> Cache<T> {
    pub const fn named(name: &'static str) -> Self {
        Self(Store::named(name))
    }

    /// Others wait while it is held, so that one read serves them all.
    pub async fn lock(&self, session: &Session, key: &str) -> OwnedMappedMutexGuard<Cached<T>, T> {
        let mut cached = self.0.get_for(session, key).lock_owned().await;
        let writes = session.writes.load(Ordering::Relaxed);
        if cached.writes_before != writes {
            *cached = Cached { writes_before: writes, value: T::default() };
        }
        OwnedMutexGuard::map(cached, |cached| &mut cached.value)
    }
}
