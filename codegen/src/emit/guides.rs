//! The author's guides, as the registries expect them.

use super::job::{Job, job};
use super::markdown::Templates;
use crate::lower::Model;

pub fn jobs<'a>(model: &'a Model, templates: &'a Templates) -> impl Iterator<Item = Job<'a>> {
    model.guides.iter().map(move |guide| {
        job(format!("docs/guides/{}.md", guide.name), move || templates.render("guide.md.jinja", guide))
    })
}
