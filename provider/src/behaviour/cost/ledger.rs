//! What each object of a configuration costs before and after a plan, and whether a budget allows that.

use std::cmp::Reverse;

use super::demand::Demand;
use super::dollars::Dollars;
use super::price::Price;

/// How many items a refusal names.
const MOST_NAMED: usize = 5;

#[derive(Default)]
pub struct Ledger {
    /// In the order of their arrival, on which no verdict depends.
    items: Vec<Item>,
}

pub struct Item {
    /// The type and the id of an object that exists.
    pub key: Option<String>,
    pub label: String,
    pub before: Quote,
    pub after: Quote,
}

#[derive(Clone)]
pub struct Quote {
    pub demand: Option<Demand>,
    pub price: Price,
}

impl Quote {
    /// For an object that doesn't exist.
    pub const NOTHING: Self = Self { demand: None, price: Ok(Dollars::ZERO) };
}

#[derive(Debug, PartialEq)]
pub enum Objection {
    /// The plan raises the total to this, which is past the limit.
    Over(Dollars),
    /// The plan may raise the total, and the total can't be known.
    Unpriced,
}

impl Item {
    /// The most that the plan adds to its cost, if there is a most.
    fn rise(&self) -> Option<Dollars> {
        let demands = self.after.demand.as_ref().zip(self.before.demand.as_ref());
        match (&self.before.price, &self.after.price) {
            (Ok(before), Ok(after)) => Some(*after - *before),
            _ if demands.is_some_and(|(after, before)| after.is_within(before)) => Some(Dollars::ZERO),
            (_, after) => after.clone().ok(),
        }
    }
}

impl Ledger {
    /// Takes the place of any earlier item for the same object.
    pub fn enter(&mut self, item: Item) {
        match self.items.iter_mut().find(|other| item.key.is_some() && other.key == item.key) {
            Some(earlier) => *earlier = item,
            None => self.items.push(item),
        }
    }

    /// What an object that was entered earlier costs now.
    pub fn before(&self, key: &str) -> Option<Quote> {
        self.items.iter().find(|item| item.key.as_deref() == Some(key)).map(|item| item.before.clone())
    }

    /// `limit` is `None` if it is not known.
    pub fn objection(&self, limit: Option<Dollars>) -> Option<Objection> {
        let rise: Option<Dollars> = self.items.iter().map(Item::rise).sum();
        if rise.is_some_and(|rise| rise <= Dollars::ZERO) {
            return None;
        }
        let total = self.items.iter().filter_map(|item| item.after.price.clone().ok()).sum();
        match limit {
            Some(limit) if total > limit => Some(Objection::Over(total)),
            Some(_) if self.unpriced().is_empty() => None,
            _ => Some(Objection::Unpriced),
        }
    }

    /// A line for each of the dearest items.
    pub fn largest(&self) -> Vec<String> {
        let priced = self.items.iter().filter_map(|item| Some((item.after.price.clone().ok()?, item)));
        let mut priced: Vec<_> = priced.filter(|(after, _)| *after > Dollars::ZERO).collect();
        priced.sort_by_key(|(after, item)| (Reverse(*after), &item.label));
        let line = |(after, item): (Dollars, &Item)| match item.before.price {
            Ok(_) if item.key.is_none() => format!("  {after:>8}  {}, new", item.label),
            Ok(before) if before != after => format!("  {after:>8}  {}, now {before}", item.label),
            _ => format!("  {after:>8}  {}", item.label),
        };
        shortened(priced.into_iter().map(line).collect())
    }

    /// A line for each item without a price, with the reason.
    pub fn unpriced(&self) -> Vec<String> {
        let line = |item: &Item| Some(format!("  {}: {}", item.label, item.after.price.as_ref().err()?));
        let mut lines: Vec<_> = self.items.iter().filter_map(line).collect();
        lines.sort();
        shortened(lines)
    }
}

fn shortened(mut lines: Vec<String>) -> Vec<String> {
    let more = lines.len().saturating_sub(MOST_NAMED);
    lines.truncate(MOST_NAMED);
    lines.extend((more > 0).then(|| format!("  and {more} more")));
    lines
}

#[cfg(test)]
mod tests {
    use super::super::demand::{Bound, Hardware};
    use super::*;

    fn priced(amount: f64) -> Quote {
        Quote { demand: None, price: Ok(Dollars::new(amount)) }
    }

    fn unpriced(units: f64) -> Quote {
        let demand = Demand { hardware: Hardware::Cpu { flavor: "cpu3c".into() }, units, bound: Bound::Most };
        Quote { demand: Some(demand), price: Err("No catalog.".into()) }
    }

    fn ledger(changes: impl IntoIterator<Item = (Quote, Quote)>) -> Ledger {
        let mut ledger = Ledger::default();
        for (index, (before, after)) in changes.into_iter().enumerate() {
            ledger.enter(Item {
                key: Some(index.to_string()),
                label: format!("item {index}"),
                before,
                after,
            });
        }
        ledger
    }

    fn objection(limit: f64, changes: impl IntoIterator<Item = (Quote, Quote)>) -> Option<Objection> {
        ledger(changes).objection(Some(Dollars::new(limit)))
    }

    #[test]
    fn only_a_rise_past_the_limit_is_refused() {
        let over = Some(Objection::Over(Dollars::new(6.0)));
        let verdict =
            |limit, changes: [(f64, f64); 2]| objection(limit, changes.map(|(a, b)| (priced(a), priced(b))));
        assert_eq!(verdict(6.0, [(4.0, 4.0), (0.0, 2.0)]), None);
        assert_eq!(verdict(5.99, [(4.0, 4.0), (0.0, 2.0)]), over);
        assert_eq!(verdict(1.0, [(5.0, 4.0), (0.0, 2.0)]), over);
        assert_eq!(verdict(1.0, [(6.0, 4.0), (0.0, 2.0)]), None);
        assert_eq!(verdict(1.0, [(9.0, 4.0), (0.0, 2.0)]), None);
    }

    #[test]
    fn a_missing_price_refuses_only_what_may_raise_the_total() {
        assert_eq!(objection(9.0, [(unpriced(4.0), unpriced(2.0))]), None);
        assert_eq!(objection(9.0, [(unpriced(4.0), Quote::NOTHING)]), None);
        assert_eq!(objection(9.0, [(unpriced(2.0), unpriced(4.0))]), Some(Objection::Unpriced));
        assert_eq!(objection(9.0, [(Quote::NOTHING, unpriced(2.0))]), Some(Objection::Unpriced));
        let beside_a_new_one = [(unpriced(2.0), unpriced(2.0)), (Quote::NOTHING, priced(1.0))];
        assert_eq!(objection(9.0, beside_a_new_one), Some(Objection::Unpriced));
        assert_eq!(ledger([(priced(1.0), priced(2.0))]).objection(None), Some(Objection::Unpriced));
    }

    #[test]
    fn the_dearest_are_named_first() {
        let lines = ledger((1..=7).map(|amount| (priced(6.0), priced(amount.into())))).largest();
        assert_eq!(lines[..2], ["     $7.00  item 6, now $6.00", "     $6.00  item 5"]);
        assert_eq!(lines[MOST_NAMED..], ["  and 2 more"]);
    }
}
