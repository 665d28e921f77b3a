//! `tfsmith generate`, run as a program on small documents.

mod formats;
mod guides;
mod history;
mod hostile;
mod json_schema;
mod mapping;
mod mistakes;
mod output;
mod pages;
mod project;
mod reference;
mod stored;
