//! Walking a list, page by page.

use std::collections::HashSet;

use tfsmith_model::{Value, child_pointer};

use super::{ApiError, Client, Request};

/// A list that brings nothing on this many pages in a row is taken to be endless.
const EMPTY_PAGES: u32 = 100;

pub struct Pager {
    request: Request,
    /// Those that led to the pages so far.
    cursors: HashSet<String>,
    empty_pages: u32,
    restarts: u32,
    pub is_done: bool,
    /// The last page without its items.
    pub envelope: Value,
}

impl Pager {
    pub fn new(request: Request) -> Self {
        Self {
            request,
            cursors: HashSet::new(),
            empty_pages: 0,
            restarts: 0,
            is_done: false,
            envelope: Value::Null,
        }
    }

    /// The items of the next page, which may be none although more pages follow. After a page that was too
    /// large, earlier items come again.
    pub async fn next(&mut self, client: &Client) -> Result<Vec<Value>, ApiError> {
        let operation = self.request.operation;
        let mut page = loop {
            match client.send(&self.request).await {
                Err(error) if error.status() == Some(413) && self.restart_smaller() => {}
                answer => break answer?,
            }
        };
        let Value::List(items) = page.take(operation.items.unwrap_or_default()) else {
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
            let endless =
                |why| Err(ApiError::invalid(operation, format!("{why}, so the list would never end.")));
            if !self.cursors.insert(cursor.to_string()) {
                return endless("The API repeated a page cursor");
            }
            self.empty_pages = if items.is_empty() { self.empty_pages + 1 } else { 0 };
            if self.empty_pages == EMPTY_PAGES {
                return endless("The API keeps sending empty pages");
            }
            self.request.parts.put(&child_pointer("/query", paging.cursor), cursor.into_owned());
            self.is_done = false;
        }
        self.envelope = page;
        Ok(items)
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
        let Some(paging) = self.request.operation.paging else { return false };
        let Some((parameter, largest)) = paging.limit else { return false };
        let size = self.request.parts["query"][parameter].as_i64().unwrap_or(largest as i64);
        self.request.parts.put(&child_pointer("/query", parameter), (size / 4).max(1).into());
        self.request.parts.put(&child_pointer("/query", paging.cursor), Value::Null);
        self.cursors.clear();
        self.restarts += 1;
        size > 1
    }
}
