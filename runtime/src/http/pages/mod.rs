//! Reads a list, page by page. It is complete, or it is an error.

mod evidence;
mod signs;
mod walk;

use reqwest::StatusCode;
use tfsmith_model::{Operation, Value};

use self::walk::{Step, Walk};
use super::answer::Answer;
use super::client::Client;
use super::error::ApiError;
use super::pace;
use super::request::Request;

/// How often a list that shrinks while it is read is begun again.
const MOST_SHIFTS: u32 = 6;

pub struct Pager {
    /// The request for the first page.
    first: Request,
    walk: Walk,
    restarts: u32,
    shifts: u32,
    pub is_done: bool,
    /// The last page without its items.
    pub envelope: Value,
}

impl Pager {
    pub fn new(request: Request) -> Self {
        let walk = Walk::new(request.clone());
        Self { first: request, walk, restarts: 0, shifts: 0, is_done: false, envelope: Value::Null }
    }

    /// The items of the next page, which may be none although more pages follow. If the walk had to start
    /// over, earlier items come again.
    pub async fn next(&mut self, client: &Client) -> Result<Vec<Value>, ApiError> {
        let operation = self.first.operation;
        let invalid = |text: String| ApiError::invalid(operation, text);
        loop {
            let mut answer = match client.call(&self.walk.request).await {
                Ok(answer) => answer,
                Err(error) if error.status() == Some(413) && self.restart_smaller() => continue,
                Err(error) if error.is_not_found() && self.walk.may_be_past_the_end() => {
                    self.is_done = true;
                    return Ok(Vec::new());
                }
                // Only a first page that is not found says that the list's parent is gone.
                Err(error) if error.is_not_found() && self.walk.has_begun() => {
                    return Err(invalid(format!("A page of the list is missing. {error}")));
                }
                Err(error) => return Err(error),
            };
            let mut items = take_items(operation, &mut answer).ok_or_else(|| {
                invalid("The answer holds no list. Check `base_url` and the key.".to_owned())
            })?;
            match self.walk.advance(&answer, &mut items).map_err(invalid)? {
                Step::Shifted if self.shifts == MOST_SHIFTS => {
                    return Err(invalid("The list keeps shrinking while it is read. Try again.".to_owned()));
                }
                Step::Shifted => {
                    client.stop.sleep(pace::backoff(self.shifts)).await;
                    self.shifts += 1;
                    self.restart();
                }
                step => {
                    self.is_done = matches!(step, Step::Done);
                    self.envelope = answer.body;
                    return Ok(items);
                }
            }
        }
    }

    /// The items of the remaining pages, stopping early once there are `enough`.
    pub async fn collect(&mut self, client: &Client, enough: usize) -> Result<Vec<Value>, ApiError> {
        let mut items = Vec::new();
        while !self.is_done && items.len() < enough {
            let restarts = self.restarts;
            let page = self.next(client).await?;
            // The list may have changed meanwhile, so skipping by count could lose an item.
            if self.restarts != restarts {
                items.clear();
            }
            items.extend(page);
        }
        Ok(items)
    }

    /// A page was too large. A cursor is good only for the parameters that made it, so the walk starts over.
    fn restart_smaller(&mut self) -> bool {
        let Some(size) = self.first.operation.paging.size else { return false };
        let sent = self.walk.request.parts.at(size.parameter).as_i64();
        let Some(refused) = sent.or(size.default.map(|size| size as i64)).filter(|size| *size > 1) else {
            return false;
        };
        self.first.parts.put(size.parameter, (refused / 4).max(1).into());
        self.restart();
        true
    }

    fn restart(&mut self) {
        self.walk = Walk::new(self.first.clone());
        self.restarts += 1;
    }
}

/// Many APIs write an empty list as `null`, and some leave it out. GraphQL's null says that nobody was found.
fn take_items(operation: &Operation, answer: &mut Answer) -> Option<Vec<Value>> {
    let pointer = operation.items.unwrap_or_default();
    let is_written = pointer
        .rsplit_once('/')
        .is_none_or(|(parent, name)| answer.body.at(parent).entries().contains_key(name));
    let may_be_left_out = operation.items_optional && matches!(answer.body, Value::Map(_));
    let means_empty = is_written || may_be_left_out || answer.status == StatusCode::NO_CONTENT;
    match answer.body.take(pointer) {
        Value::List(items) => Some(items),
        Value::Null if means_empty && operation.graphql.is_none() => Some(Vec::new()),
        _ => None,
    }
}
