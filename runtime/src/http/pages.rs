//! Walking a list, page by page.

use std::collections::HashSet;

use tfsmith_model::{Value, child_pointer};

use super::{ApiError, Client, Request};

pub struct Pager {
    request: Request,
    cursors: HashSet<String>,
    /// How many items the pages so far held, and how many of them a restart will bring again.
    delivered: usize,
    repeats: usize,
    pub is_done: bool,
    /// The last page without its items.
    pub envelope: Value,
}

impl Pager {
    pub fn new(request: Request) -> Self {
        Self {
            request,
            cursors: HashSet::new(),
            delivered: 0,
            repeats: 0,
            is_done: false,
            envelope: Value::Null,
        }
    }

    /// The items of the next page, which may be none although more pages follow.
    pub async fn next(&mut self, client: &Client) -> Result<Vec<Value>, ApiError> {
        let operation = self.request.operation;
        let mut page = loop {
            match client.send(&self.request).await {
                Err(error) if error.status() == Some(413) && self.restart_smaller() => {}
                answer => break answer?,
            }
        };
        let Value::List(mut items) = page.take(operation.items.unwrap_or_default()) else {
            return Err(ApiError::invalid(
                operation,
                "The answer holds no list. Check `base_url` and the key.",
            ));
        };
        self.is_done = true;
        if let Some(paging) = operation.paging
            && let cursor = page.at(paging.next)
            && !cursor.is_empty()
            && paging.more.is_none_or(|more| *page.at(more) != false.into())
        {
            if !self.cursors.insert(cursor.to_string()) {
                return Err(ApiError::invalid(
                    operation,
                    "The API repeated a page cursor, so the list would never end.",
                ));
            }
            self.request.parts.put(&child_pointer("/query", paging.cursor), cursor.into_owned());
            self.is_done = false;
        }
        let repeated = self.repeats.min(items.len());
        items.drain(..repeated);
        self.repeats -= repeated;
        self.delivered += items.len();
        self.envelope = page;
        Ok(items)
    }

    /// The items of the remaining pages, stopping early once there are `enough`.
    pub async fn collect(&mut self, client: &Client, enough: usize) -> Result<Vec<Value>, ApiError> {
        let mut items = Vec::new();
        while !self.is_done && items.len() < enough {
            items.append(&mut self.next(client).await?);
        }
        Ok(items)
    }

    /// A page was too large. A cursor is good only for the parameters that made it, so the walk starts over.
    fn restart_smaller(&mut self) -> bool {
        let Some(paging) = self.request.operation.paging else { return false };
        let Some((parameter, largest)) = paging.limit else { return false };
        let size = self.request.parts["query"][parameter].as_i64().unwrap_or(largest as i64);
        self.request.parts.put(&child_pointer("/query", parameter), (size / 4).max(1).into());
        self.request.parts.put(&child_pointer("/query", paging.cursor), Value::Null);
        self.cursors.clear();
        self.repeats = self.delivered;
        size > 1
    }
}
