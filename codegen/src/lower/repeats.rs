//! Keeps the output in proportion to the document.
//!
//! A document writes a description or an enum once and refers to it from anywhere, but each attribute prints its own
//! copy: 10,000 fields that share 100 kB would make a gigabyte.

use std::collections::HashMap;

use tfsmith_model::{Attribute, Check, Literal};

/// Anything shorter is repeated freely, and a longer description is cut to this.
const SHORT: usize = 200;
/// How many bytes may be repeated, beside a multiple of the document's size.
const ALLOWANCE: usize = 2 << 20;
const MULTIPLE: usize = 4;

pub struct Repeats {
    /// The size of each long thing that an attribute has used, by its address.
    sizes: HashMap<usize, usize>,
    remaining: usize,
}

impl Repeats {
    pub fn new(document_bytes: usize) -> Self {
        Self { sizes: HashMap::new(), remaining: ALLOWANCE + MULTIPLE * document_bytes }
    }

    /// Cuts what there is no more room to repeat, and says whether it kept everything.
    pub fn keeps_whole(&mut self, attribute: &mut Attribute) -> bool {
        let description = attribute.description;
        let keeps_description = self.admits(description, || description.len());
        if !keeps_description {
            let start = &description[..description.floor_char_boundary(SHORT)];
            attribute.description = start.rfind(". ").map_or(start, |end| &start[..=end]);
        }
        let checks: Vec<_> =
            attribute.checks.iter().copied().filter(|check| self.admits_check(check)).collect();
        let keeps_checks = checks.len() == attribute.checks.len();
        if !keeps_checks {
            attribute.checks = checks.leak();
        }
        let keeps_default = attribute.default.take_if(|default| !self.admits_literal(default)).is_none();
        keeps_description && keeps_checks && keeps_default
    }

    fn admits_check(&mut self, check: &Check) -> bool {
        match *check {
            Check::OneOf(allowed) => self.admits_literal(&Literal::List(allowed)),
            Check::Pattern(pattern) => self.admits(pattern, || pattern.len()),
            Check::Each(checks) => checks.iter().all(|check| self.admits_check(check)),
            _ => true,
        }
    }

    fn admits_literal(&mut self, literal: &Literal) -> bool {
        let size = || literal.value().to_string().len();
        match *literal {
            Literal::Str(text) => self.admits(text, size),
            Literal::List(items) => self.admits(items, size),
            Literal::Map(entries) => self.admits(entries, size),
            _ => true,
        }
    }

    /// The first use is always allowed.
    fn admits<T: ?Sized>(&mut self, shared: &'static T, measure: impl FnOnce() -> usize) -> bool {
        let address = std::ptr::from_ref(shared).addr();
        let Some(&size) = self.sizes.get(&address) else {
            self.sizes.extend(Some((address, measure())).filter(|(_, size)| *size > SHORT));
            return true;
        };
        self.remaining.checked_sub(size).inspect(|rest| self.remaining = *rest).is_some()
    }
}
