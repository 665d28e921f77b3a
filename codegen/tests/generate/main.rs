//! `tfsmith generate`, run as a program on small documents.

mod formats;
mod hostile;
mod mapping;
mod mistakes;
mod output;
mod project;
