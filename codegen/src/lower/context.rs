//! What all types share while they are lowered.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use tfsmith_model::leak;

use super::job_shape::JobShape;
use super::registry::Registry;
use super::repeats::Repeats;
use crate::inputs::Inputs;
use crate::openapi::Document;
use crate::overrides::Overrides;
use crate::report::Report;

pub struct Context {
    pub document: Document,
    pub overrides: &'static Overrides,
    pub report: &'static Report,
    pub operations: RefCell<Registry>,
    /// Each hook, and the types that name it.
    pub hooks: RefCell<BTreeMap<&'static str, Vec<&'static str>>>,
    /// The catalogs that attributes name.
    pub catalogs: RefCell<BTreeSet<&'static str>>,
    pub job: OnceCell<JobShape>,
    pub attribute_count: Cell<usize>,
    pub repeats: RefCell<Repeats>,
}

impl Context {
    pub fn new(inputs: &Inputs, report: &'static Report) -> Option<Self> {
        Some(Self {
            overrides: leak(Overrides::read(inputs, report)?),
            document: Document::new(inputs.document, report),
            report,
            operations: RefCell::default(),
            hooks: RefCell::default(),
            catalogs: RefCell::default(),
            job: OnceCell::new(),
            attribute_count: Cell::default(),
            repeats: Repeats::new(inputs.document.size()).into(),
        })
    }
}
