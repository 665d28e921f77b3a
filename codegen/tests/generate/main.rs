//! `tfsmith generate`, run as a program on small documents.

mod formats;
mod history;
mod hostile;
mod mapping;
mod mistakes;
mod output;
mod project;
mod reference;
