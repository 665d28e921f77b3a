//! A configured provider: its client, and what it remembers for the length of one Terraform operation.

mod settings;

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use tfsmith_model::{Operation, Provider, Value, setting};

use crate::http::{ApiError, Client, Request, Stop};
use crate::{HookTable, Result};

type Memory = HashMap<(TypeId, String), Arc<dyn Any + Send + Sync>>;

pub struct Session {
    pub provider: &'static Provider,
    pub hooks: HookTable,
    pub stop: Stop,
    /// With the environment and the defaults filled in.
    pub settings: Value,
    /// The configured key is not known yet. One from the environment may stand in, and be another account's.
    pub has_provisional_key: bool,
    /// The name of a setting that is still unknown, if that keeps the client from being made.
    client: Result<Client, &'static str>,
    memory: Mutex<Memory>,
    writes: AtomicU64,
}

impl Session {
    pub fn new(provider: &'static Provider, hooks: HookTable, config: &Value, stop: Stop) -> Result<Self> {
        let settings = settings::resolve(provider, config)?;
        // An unknown URL must not fall back to the default one: the key goes only where the user points it.
        let needed = [setting::BASE_URL, setting::GRAPHQL_URL, setting::API_KEY];
        let client = match needed.into_iter().find(|name| settings[name].is_unknown()) {
            Some(unknown) => Err(unknown),
            None => Ok(Client::new(&provider.api, settings::connection(provider, &settings)?, stop.clone())),
        };
        Ok(Self {
            provider,
            hooks,
            stop,
            settings,
            has_provisional_key: config[setting::API_KEY].is_unknown(),
            client,
            memory: Mutex::default(),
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

    pub async fn send(&self, request: &Request) -> Result<Value, ApiError> {
        let answer = self.client(request.operation)?.send(request).await;
        self.writes.fetch_add(u64::from(!request.operation.is_read()), Ordering::Relaxed);
        answer
    }

    pub fn wants_live_attributes(&self) -> bool {
        self.settings[setting::LIVE_ATTRIBUTES] != false.into()
    }

    /// The one `T` that all calls in this session share under `name`.
    pub fn shared<T: Default + Send + Sync + 'static>(&self, name: &str) -> Arc<T> {
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let entry =
            memory.entry((TypeId::of::<T>(), name.to_owned())).or_insert_with(|| Arc::new(T::default()));
        entry.clone().downcast().expect("entries are keyed by their type")
    }

    /// Exclusive use of a shared `T`, which starts afresh after any write.
    pub async fn cache<T: Default + Send + 'static>(
        &self,
        name: &str,
    ) -> tokio::sync::OwnedMappedMutexGuard<(u64, T), T> {
        let mut cache = self.shared::<tokio::sync::Mutex<(u64, T)>>(name).lock_owned().await;
        let writes = self.writes.load(Ordering::Relaxed);
        if cache.0 != writes {
            *cache = (writes, T::default());
        }
        tokio::sync::OwnedMutexGuard::map(cache, |(_, cached)| cached)
    }
}
