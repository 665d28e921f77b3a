//! Prints the model. Nothing here decides anything, or touches the disk.

mod coverage;
mod docs;
mod guides;
mod job;
pub mod keys;
mod links;
pub(crate) mod markdown;
mod migration;
pub mod rust;
mod schema;
mod scopes;

use std::collections::BTreeMap;

use rayon::prelude::*;
use tfsmith_document::Problem;

use self::job::{Job, job};
pub use self::markdown::MARK;
use crate::lower::Model;
use crate::threads;

/// Text by path below the output folder.
pub type Files = BTreeMap<String, String>;

pub fn files(model: &Model) -> Result<Files, Problem> {
    let templates = markdown::Templates::linking(links::Links::of(model));
    let mut jobs = vec![job("schema.json", || schema::print(model.provider))];
    jobs.extend(rust::jobs(model));
    jobs.extend(migration::jobs(model, &templates));
    jobs.extend(coverage::guide(model, &templates));
    jobs.extend(guides::jobs(model, &templates));
    jobs.extend(docs::jobs(model, &templates));

    let print = |(path, print): Job| match print() {
        Ok(text) => Ok((path, text)),
        Err(fault) => Err(Problem::new(path, format!("can't be printed: {fault}"))),
    };
    // Collected in order, so that the same input always gives the same first error.
    let printed: Vec<_> = threads::run(|| jobs.into_par_iter().map(print).collect());
    printed.into_iter().collect()
}
