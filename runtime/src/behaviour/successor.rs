//! Keeps in state an object that has turned into another, such as an accepted invitation. Making it again would fail.

use async_trait::async_trait;
use tfsmith_model::{Resource, Value};

use crate::Result;
use crate::engine::Behaviour;
use crate::http::{Pager, Request};
use crate::session::Session;

pub struct Successor;

#[async_trait]
impl Behaviour for Successor {
    async fn outlives(&self, session: &Session, resource: &'static Resource, state: &Value) -> Result<bool> {
        let Some(successor) = resource.successor else { return Ok(false) };
        let Some(label) = state[successor.label].as_str() else { return Ok(false) };
        let mut pager = Pager::new(Request::for_call(&successor.list, state));
        let others =
            async { pager.collect(session.client(successor.list.operation)?, usize::MAX).await }.await;
        let others = others.map_err(|error| error.diagnostic("read", &resource.schema, state))?;
        Ok(others.iter().any(|other| other.at(successor.at).text().eq_ignore_ascii_case(label)))
    }
}
