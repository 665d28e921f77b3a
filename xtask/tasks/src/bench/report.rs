//! Results as a Markdown table, each row with its ratio and whether its target holds.

use super::measure::Usage;

pub struct Row {
    pub name: String,
    pub first: f64,
    pub second: Second,
    pub target: Target,
}

/// What the first figure is compared with.
#[derive(Clone, Copy)]
pub enum Second {
    Figure(f64),
    MissingPeer,
    Nothing,
}

/// The ratio is the second figure over the first.
#[derive(Clone, Copy)]
pub enum Target {
    RatioAtLeast(f64),
    RatioAtMost(f64),
    FirstAtMost(f64),
    None,
}

impl Row {
    /// One field of our usage, which comes first, and of the one to compare it with, if that is there.
    pub fn compare(
        name: impl Into<String>,
        usages: &[Usage],
        field: fn(&Usage) -> f64,
        target: Target,
    ) -> Self {
        let second = usages.get(1).map(field).map_or(Second::MissingPeer, Second::Figure);
        Self { name: name.into(), first: field(&usages[0]), second, target }
    }
}

pub fn table([first, second]: [&str; 2], rows: &[Row]) -> String {
    let head = format!("| | {first} | {second} | Ratio | Target | Met |\n|---|--:|--:|--:|---|---|\n");
    rows.iter().map(line).fold(head, |table, line| table + &line)
}

fn line(Row { name, first, second, target }: &Row) -> String {
    let (second, ratio) = match *second {
        Second::Figure(second) => (figure(second), Some(second / first)),
        Second::MissingPeer => ("missing".to_owned(), None),
        Second::Nothing => (String::new(), None),
    };
    let (target, met) = match *target {
        Target::RatioAtLeast(bound) => (format!("{bound}x or more"), ratio.map(|ratio| ratio >= bound)),
        Target::RatioAtMost(bound) => (format!("{bound}x or less"), ratio.map(|ratio| ratio <= bound)),
        Target::FirstAtMost(bound) => (format!("{bound} or fewer"), Some(*first <= bound)),
        Target::None => (String::new(), None),
    };
    let ratio = ratio.map(|ratio| format!("{ratio:.1}x")).unwrap_or_default();
    let met = met.map_or("", |met| if met { "yes" } else { "**no**" });
    format!("| {name} | {} | {second} | {ratio} | {target} | {met} |\n", figure(*first))
}

fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0 && value.fract() != 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_missed_or_left_open() {
        let row = |second, target| line(&Row { name: "a".into(), first: 2.5, second, target });
        assert_eq!(
            row(Second::Figure(15.0), Target::RatioAtLeast(5.0)),
            "| a | 2.5 | 15 | 6.0x | 5x or more | yes |\n"
        );
        assert_eq!(
            row(Second::Figure(35.0), Target::RatioAtMost(12.0)),
            "| a | 2.5 | 35 | 14.0x | 12x or less | **no** |\n"
        );
        assert_eq!(
            row(Second::MissingPeer, Target::RatioAtLeast(5.0)),
            "| a | 2.5 | missing |  | 5x or more |  |\n"
        );
    }
}
