//! Amounts that add up exactly. In floating point, three Pods at 0.1 would be past a budget of 0.3.

use std::fmt;
use std::iter::Sum;
use std::ops::Sub;

use tfsmith_runtime::model::Value;

const MILLION: f64 = 1e6;

/// US dollars an hour, in millionths.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dollars(i64);

impl Dollars {
    pub const ZERO: Self = Self(0);

    pub fn new(amount: f64) -> Self {
        Self((amount * MILLION).round() as i64)
    }

    pub fn of(value: &Value) -> Option<Self> {
        value.as_f64().map(Self::new)
    }

    fn amount(self) -> f64 {
        self.0 as f64 / MILLION
    }
}

impl From<Dollars> for Value {
    fn from(dollars: Dollars) -> Self {
        dollars.amount().into()
    }
}

impl Sub for Dollars {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Dollars {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        Self(amounts.map(|amount| amount.0).fold(0, i64::saturating_add))
    }
}

/// In cents, unless that would hide a difference.
impl fmt::Display for Dollars {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CENT: i64 = 10_000;
        let amount = self.amount();
        let text = if self.0 % CENT == 0 { format!("${amount:.2}") } else { format!("${amount}") };
        formatter.pad(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_exact() {
        assert_eq!([Dollars::new(0.1); 3].into_iter().sum::<Dollars>(), Dollars::new(0.3));
        assert_eq!(Value::from(Dollars::new(0.69 * 3.0)).to_string(), "2.07");
    }

    #[test]
    fn fractions_of_a_cent_are_shown() {
        assert_eq!([1.5, 0.092].map(|amount| Dollars::new(amount).to_string()), ["$1.50", "$0.092"]);
    }
}
