//! Creates an object, and gets its key into state before anything else can fail.

use tfsmith_model::{Returns, Value};

use super::Apply;
use super::rescue::Creation;
use crate::engine::{inputs, observe, remote};
use crate::http::{ApiError, Request};
use crate::{Diagnostic, Result};

impl Apply {
    pub(super) async fn create(&mut self) -> Result<()> {
        let schema = &self.resource.schema;
        let object = if self.resource.is_imperative() { self.invoke().await? } else { self.make().await? };
        let finished = async {
            let object = self.settle(object).await?;
            if self.wait_rule().is_some() {
                self.private.unseen_since = None;
            }
            let object = self.send_update_only(object).await?;
            self.finish(object).await
        };
        let finished = finished.await;
        if finished.is_err() && !self.resource.is_imperative() {
            self.take_stock().await;
            let object = remote::describe(self.resource, &self.state);
            return finished.map_err(|error| {
                error.and(format!("{object} exists and is in state as tainted: the next apply replaces it, and a destroy deletes it."))
            });
        }
        self.private = self.private.applied(schema, &self.config);
        finished
    }

    /// Makes an imperative resource's call.
    pub(super) async fn invoke(&mut self) -> Result<Value> {
        let (call, declared) = (&self.resource.create, self.resource.schema.attributes);
        (self.progress)(format!("Calling {}", call.operation.name));
        let answer = self.session.send(&inputs::request(call, declared, &self.planned)).await;
        let answer = answer.map_err(|error| match error.may_have_happened() {
            true => self.failed(error).and("The request may have taken effect, so it was not sent again."),
            false => self.failed(error),
        });
        let object = remote::unwrap(call, answer?);
        self.state =
            observe::settle(declared, &self.planned, &observe::attributes(declared, &object, &self.planned));
        (self.progress)("The API accepted the call".to_owned());
        Ok(object)
    }

    /// Sends the create, once for each fallback value that the API turns down.
    async fn make(&mut self) -> Result<Value> {
        let (resource, declared) = (self.resource, self.resource.schema.attributes);
        let mut values = inputs::with_secrets(declared, &self.planned, &self.config);
        let mut alternatives =
            resource.fallback.map_or(&[][..], |it| self.planned[it.alternatives].items()).iter();
        let creation = Creation::begin(&self.session, resource, &values).await;
        let (keys, object) = loop {
            let error = match self.send_create(&inputs::request(&resource.create, declared, &values)).await {
                Ok(created) => break created,
                Err(error) => error,
            };
            if error.may_have_happened() {
                let object = creation.rescue(self, &values, &error).await?;
                let keys = remote::keys_of(resource, &object);
                let adopted = remote::describe(resource, &observe::settle(declared, &self.planned, &keys));
                let summary = format!("Adopted {adopted} after an unclear answer");
                let reason = "It is the only new object that matches the request.";
                self.diagnostics.push(Diagnostic::warning(summary, error.to_string()).and(reason));
                break (keys, object);
            }
            let fallback = resource.fallback.filter(|it| error.hint.is_some_and(|hint| hint.name == it.on));
            match fallback.zip(alternatives.next()) {
                Some((fallback, next)) => values.set(fallback.attribute, next.clone()),
                None => return Err(self.failed(error)),
            }
        };

        self.private = self.private.applied(&resource.schema, &self.config);
        self.private.unseen_since = Some(jiff::Timestamp::now().as_second());
        self.state = observe::settle(declared, &self.planned, &keys);
        creation.claim(remote::key(resource, &self.state));
        if !object.is_null() {
            let observed = observe::state(resource, &object, &self.planned, &mut self.private);
            self.state = observe::settle(declared, &self.planned, &observed);
        }
        // Nothing has written these yet.
        for attribute in
            declared.iter().filter(|it| it.hook.is_some() || it.create.is_empty() && !it.update.is_empty())
        {
            self.state.set(attribute.name, Value::Null);
        }
        Ok(object)
    }

    /// The new object's keys, and the object itself if the answer holds it.
    async fn send_create(&self, request: &Request) -> Result<(Value, Value), ApiError> {
        let (resource, call) = (self.resource, &self.resource.create);
        let answer = self.session.send(request).await?;
        let mut keys = Value::Null;
        if let (Returns::Key(pointer), Some(key)) = (call.returns, resource.key_attributes().last()) {
            keys.set(key.name, observe::scalar(&key.kind, &answer.at(pointer)));
        }
        let object = remote::unwrap(call, answer);
        let keys = if keys.is_null() { remote::keys_of(resource, &object) } else { keys };
        if resource.keys.iter().any(|key| self.planned[key].is_unknown() && keys[key].is_empty()) {
            return Err(ApiError::unclear(call.operation, "The answer does not hold the new object's id."));
        }
        Ok((keys, object))
    }
}
