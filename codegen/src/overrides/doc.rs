//! The parts of a declaration's doc comment.

/// A doc comment: a `# title`, text, and an example in a `yaml` fence, each of which may be missing.
#[derive(Default)]
pub struct Doc {
    pub title: Option<&'static str>,
    /// Markdown, wrapped as in the source.
    pub text: String,
    pub example: Option<String>,
}

impl Doc {
    pub fn parse(lines: &[&'static str]) -> Self {
        let lines: Vec<_> = lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        let title = lines.first().and_then(|line| line.strip_prefix("# "));
        let body = lines[usize::from(title.is_some())..].join("\n");
        let (text, example) = match body.split_once("```yaml\n") {
            Some((text, fenced)) => (text, Some(fenced.trim_end_matches('`').to_owned())),
            None => (body.as_str(), None),
        };
        Self { title, text: text.trim().to_owned(), example }
    }
}
