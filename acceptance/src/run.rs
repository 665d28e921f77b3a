//! A run: each case in turn.

use std::io::Write;

use crate::report::{Report, Table};
use crate::{Case, Suite, trial};

impl Suite {
    /// Prints each row of the table as its case ends. Output that can't be written stops nothing.
    pub fn run(&self, cases: &[Case], mut out: impl Write) -> Report {
        let table = Table::fitting(cases.iter().map(Case::name));
        let _ = write!(out, "{}", table.heading());
        let mut rows = Vec::new();
        for (index, case) in cases.iter().enumerate().take_while(|_| !self.interrupt.is_requested()) {
            let row = trial::run(self, case, &self.names.numbered(index + 1));
            let _ = write!(out, "{}", table.line(&row));
            rows.push(row);
        }
        let report = Report {
            terraform: self.cli.to_string(),
            prefix: self.names.prefix.clone(),
            interrupted: self.interrupt.is_requested(),
            types: rows,
        };
        let _ = write!(out, "{report}");
        report
    }
}
