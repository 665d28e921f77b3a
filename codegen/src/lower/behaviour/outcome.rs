//! `outcome`: what the answer to an action's call says about how it went.

use std::rc::Rc;

use tfsmith_model::Outcome;

use crate::lower::{conditions, fields};
use crate::openapi::{Document, Shape};
use crate::overrides;

pub fn lower(document: &Document, declared: &overrides::Outcome, answer: &Rc<Shape>) -> Outcome {
    let shown = declared.show.iter().filter_map(|path| fields::pointer(document, answer, *path));
    let failures =
        declared.failures.iter().map(|it| (conditions::on_object(document, answer, &it.when), it.message.0));
    Outcome { shown: shown.collect::<Vec<_>>().leak(), failures: failures.collect::<Vec<_>>().leak() }
}
