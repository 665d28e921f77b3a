//! Decides, from each page, what to ask for next. Nothing here calls the API.

use std::collections::HashSet;

use tfsmith_model::{NextPage, Paging, Value, dotted};

use super::evidence::{Evidence, parameter_in};
use super::signs::Signs;
use crate::http::answer::Answer;
use crate::http::request::Request;

/// A list that brings nothing on this many pages in a row is taken to be endless.
const EMPTY_PAGES: u32 = 100;
const NO_WAY_ON: &str = "It says that there are more, but not how to ask for them";

/// One pass through a list, from its first page.
pub struct Walk {
    /// For the next page.
    pub request: Request,
    paging: Paging,
    /// The most items that the caller asked for, with the list's own argument.
    cap: Option<usize>,
    pages: u32,
    /// Whether the first page came twice, while it was found out where the numbers start.
    has_probed: bool,
    empty_pages: u32,
    /// The least of the totals so far, since items that come or go during the walk are not owed.
    owed: Option<usize>,
    /// The items of all pages so far, with those that came twice.
    received: usize,
    identities: HashSet<String>,
    last_page: Vec<String>,
    /// The cursors and links that led to the pages so far.
    cursors: HashSet<String>,
    evidence: Option<Evidence>,
}

pub enum Step {
    More,
    Done,
    /// Items were deleted while the pages were counted, so one may have moved to a page that was already read.
    Shifted,
}

impl Walk {
    pub fn new(mut request: Request) -> Self {
        let paging = request.operation.paging;
        let mut cap = None;
        if let Some(size) = paging.size {
            let given = request.parts.at(size.parameter).as_i64();
            cap = given.filter(|_| paging.next == NextPage::Undeclared).map(|cap| cap as usize);
            if let (None, Some(asked)) = (given, size.asked) {
                request.parts.put(size.parameter, (asked as i64).into());
            }
        }
        if let NextPage::Number(parameter, Some(first)) | NextPage::Offset(parameter, first) = paging.next {
            request.parts.put(parameter, (first as i64).into());
        }
        let (pages, empty_pages, received, identities, last_page, cursors, evidence) = Default::default();
        let (has_probed, owed) = (false, None);
        Self {
            request,
            paging,
            cap,
            pages,
            has_probed,
            empty_pages,
            owed,
            received,
            identities,
            last_page,
            cursors,
            evidence,
        }
    }

    /// Whether "not found" only means that the count has passed the last page, as some APIs have it.
    pub fn may_be_past_the_end(&self) -> bool {
        let promises_more = |it: &Evidence| it.promises_more_than(self.received) || self.falls_short(it);
        self.is_counted() && self.evidence.as_ref().is_some_and(|it| !promises_more(it))
    }

    pub fn has_begun(&self) -> bool {
        self.pages > 0
    }

    fn is_counted(&self) -> bool {
        matches!(self.paging.next, NextPage::Number(..) | NextPage::Offset(..))
    }

    /// Takes in a page, drops the items that came before, and prepares the request for the next page.
    pub fn advance(&mut self, answer: &Answer, items: &mut Vec<Value>) -> Result<Step, String> {
        let evidence = Evidence::of(self.request.operation, answer);
        // Some servers give a total of 0 on a page past the end.
        let total = evidence.total.or(evidence.signs.items).filter(|total| *total > 0);
        self.owed = self.owed.into_iter().chain(total).min();
        self.pages += 1;
        self.empty_pages = if items.is_empty() { self.empty_pages + 1 } else { 0 };
        let step = match self.paging.next {
            NextPage::Never => Ok(Step::Done),
            NextPage::Number(..) | NextPage::Offset(..) | NextPage::After(..) => self.count(&evidence, items),
            NextPage::Undeclared | NextPage::Link | NextPage::Url(_) | NextPage::Cursor(..) => {
                self.received += items.len();
                self.follow(answer, &evidence, items.len())
            }
        };
        let is_whole_wanted = self.paging.next != NextPage::Never && !self.has_reached_cap();
        let is_short = is_whole_wanted && self.falls_short(&evidence);
        self.evidence = Some(evidence);
        match step? {
            Step::Done if is_short => Err(self.incomplete(NO_WAY_ON)),
            Step::More if self.empty_pages == EMPTY_PAGES => {
                Err(endless("The API keeps sending empty pages"))
            }
            step => Ok(step),
        }
    }

    fn has_reached_cap(&self) -> bool {
        self.cap.is_some_and(|cap| self.received >= cap)
    }

    /// Whether the answers show more than has been read. The API's word that no page follows outweighs a count.
    fn falls_short(&self, evidence: &Evidence) -> bool {
        let lacks_items = self.owed.is_some_and(|owed| owed > self.received);
        evidence.more != Some(false) && (lacks_items || self.expects_page(&evidence.signs))
    }

    fn expects_page(&self, signs: &Signs) -> bool {
        let read = self.pages - u32::from(self.has_probed);
        signs.has_more || signs.pages.is_some_and(|pages| pages > read as usize)
    }

    /// For a list whose answers say where it goes on.
    fn follow(&mut self, answer: &Answer, evidence: &Evidence, length: usize) -> Result<Step, String> {
        if evidence.more == Some(false) || self.has_reached_cap() {
            return Ok(Step::Done);
        }
        let (parameter, mut next) = match self.paging.next {
            NextPage::Cursor(parameter, field) => (Some(parameter), answer.body.at(field).into_owned()),
            NextPage::Url(field) => (None, answer.body.at(field).into_owned()),
            _ => (None, Value::Null),
        };
        // Where a number names the next page, 0 says that there is none.
        let is_absent = next.is_empty() || next.as_i64() == Some(0);
        if is_absent {
            // Some APIs put a link in every body, even past the end.
            let in_body = evidence.signs.link.as_ref().filter(|_| length > 0);
            let Some(link) = evidence.link.as_ref().or(in_body) else { return self.end(evidence, length) };
            next = link.as_str().into();
        }
        if !self.cursors.insert(next.to_string()) {
            // Some APIs answer the request after their last page with no items and the same cursor.
            let is_over = length == 0 && self.paging.more.is_none();
            return if is_over { Ok(Step::Done) } else { Err(endless("The API repeated a page cursor")) };
        }
        let text = next.text().into_owned();
        let is_url = is_absent || text.starts_with("https://") || text.starts_with("http://");
        // A link's cursor is enough, and still works where a proxy hides the API's own address.
        let in_link = parameter.and_then(|it| parameter_in(&text, &answer.url, it.strip_prefix("/query/")?));
        match (parameter, in_link) {
            (Some(parameter), Some(cursor)) => self.request.parts.put(parameter, cursor.into()),
            (Some(parameter), None) if !is_url => self.request.parts.put(parameter, next),
            _ => {
                let link = answer.url.join(&text).ok().filter(|link| link.origin() == answer.url.origin());
                let elsewhere = "The next page is not on this server, and the key does not follow. Check that \
                                 `base_url` is the address that the API knows itself by.";
                self.request.link = Some(link.ok_or(elsewhere)?);
            }
        }
        Ok(Step::More)
    }

    /// The answer names no next page, which must not be at odds with what else is known.
    fn end(&self, evidence: &Evidence, length: usize) -> Result<Step, String> {
        let is_undeclared = self.paging.next == NextPage::Undeclared && self.pages == 1;
        let page_size = self.paging.size.and_then(|size| size.asked.or(size.default));
        let is_full = self.cap.is_none() && page_size == Some(length as u64) && self.owed.is_none();
        if evidence.more == Some(true) || is_undeclared && evidence.signs.names_next && length > 0 {
            Err(self.incomplete(NO_WAY_ON))
        } else if is_undeclared && is_full {
            Err(self.incomplete("That fills a page, and nothing says how to ask for another"))
        } else {
            Ok(Step::Done)
        }
    }

    /// For a list in which the client keeps its place. A short page proves nothing, since the server may cap
    /// or filter pages, so without a word from the API only an empty one is the end.
    fn count(&mut self, evidence: &Evidence, items: &mut Vec<Value>) -> Result<Step, String> {
        let earlier_total = self.evidence.as_ref().and_then(|earlier| earlier.total);
        // Some servers count only the page in hand, and their last page is no sign of a deletion.
        let has_shrunk = evidence
            .total
            .zip(earlier_total)
            .is_some_and(|(now, before)| now < before && before != self.last_page.len());
        if has_shrunk && self.is_counted() && evidence.total != Some(0) {
            return Ok(Step::Shifted);
        }
        let page: Vec<_> = items.iter().map(identity).collect();
        if !page.is_empty() && page == self.last_page {
            items.clear();
            return self.meet_repeated_page(evidence);
        }
        self.received += page.len();
        let has_all = self.pages > 1 && evidence.total == Some(self.received);
        // Two empty pages can't be told apart, so the second may be the first again.
        self.has_probed |= self.is_probing() && self.received == 0;
        let seems_over = page.is_empty() && !self.expects_page(&evidence.signs) || has_all;
        let is_over = evidence.more.map_or(seems_over, |more| !more);
        match self.paging.next {
            _ if is_over => {}
            NextPage::Number(parameter, _) => self.increase(parameter, 1),
            _ if page.is_empty() => return Ok(Step::Done),
            NextPage::Offset(parameter, _) => self.increase(parameter, page.len()),
            NextPage::After(parameter, field) => {
                let last = items.last().map(|item| item.at(field).into_owned()).filter(|it| !it.is_empty());
                let lacking =
                    || self.incomplete(&format!("The last has no `{}` to go on from", dotted(field)));
                self.request.parts.put(parameter, last.ok_or_else(lacking)?);
            }
            _ => {}
        }
        // An insertion pushes the last item of one page onto the next.
        items.retain(|item| item["id"].is_null() || !self.identities.contains(&identity(item)));
        self.identities.extend(page.iter().cloned());
        self.last_page = page;
        Ok(if is_over { Step::Done } else { Step::More })
    }

    /// Whether this is page 1, after a first page that was asked for without a number.
    fn is_probing(&self) -> bool {
        matches!(self.paging.next, NextPage::Number(_, None)) && self.pages == 2
    }

    fn meet_repeated_page(&mut self, evidence: &Evidence) -> Result<Step, String> {
        match self.paging.next {
            // Page 1 is the one that came unasked, so this API counts from 1.
            NextPage::Number(parameter, _) if self.is_probing() => {
                self.has_probed = true;
                self.increase(parameter, 1);
                Ok(Step::More)
            }
            _ if evidence.promises_more_than(self.received) => {
                Err(self.incomplete("It says that there are more, but sends the same page again"))
            }
            // The server ignores the parameter and has sent everything, or it stays on its last page.
            _ => Ok(Step::Done),
        }
    }

    fn increase(&mut self, parameter: &str, by: usize) {
        let current = self.request.parts.at(parameter).as_i64().unwrap_or_default();
        self.request.parts.put(parameter, (current + by as i64).into());
    }

    fn incomplete(&self, why: &str) -> String {
        format!(
            "The list may be incomplete: the API sent {} items. {why}. The provider's author can say how with \
             `paging`.",
            self.received
        )
    }
}

fn endless(why: &str) -> String {
    format!("{why}, so the list would never end.")
}

/// What tells an item from the others, even if a field such as its uptime has changed since the last page.
fn identity(item: &Value) -> String {
    if item["id"].is_null() { item.to_string() } else { format!("{} {}", item["id"], item["name"]) }
}
