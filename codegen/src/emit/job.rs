//! One file to print, independently of the others.

/// A file's path, and how to print it.
pub type Job<'a> = (String, Box<dyn FnOnce() -> Result<String, String> + Send + 'a>);

pub fn job<'a>(
    path: impl Into<String>,
    print: impl FnOnce() -> Result<String, String> + Send + 'a,
) -> Job<'a> {
    (path.into(), Box::new(print))
}
