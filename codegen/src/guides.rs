//! The guides that a provider's author writes: Markdown that shows files of the examples folder.

use std::collections::BTreeMap;

use serde::Serialize;
use tfsmith_document::{Problem, Source};

/// The guides that the generator writes itself.
const RESERVED: [&str; 2] = ["coverage", "migration"];

#[derive(Clone, Serialize)]
pub struct Guide {
    /// Of its page, without an extension.
    pub name: String,
    pub title: String,
    /// Its first paragraph, on one line.
    pub summary: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub enum Part {
    Line(String),
    /// The files that one `{{ example }}` line names, joined.
    Example(String),
}

/// Reads the files of the guides folder, by their paths below it. A faulty one is left out, and joins `problems`.
pub fn parse(
    files: BTreeMap<String, Source>,
    examples: &BTreeMap<String, String>,
    problems: &mut Vec<Problem>,
) -> Vec<Guide> {
    let mut numbered: Vec<_> = files.iter().map(|(path, source)| (place_and_name(path), source)).collect();
    numbered.sort_by_key(|(place_and_name, _)| *place_and_name);

    let mut guides: Vec<Guide> = Vec::new();
    for ((_, name), source) in numbered {
        let refuse = |message: &str| Problem::new(&source.name, message).with_help("rename or move the file");
        if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it)) {
            problems.push(refuse(
                "a guide lies in the folder itself, and is named with letters, digits and `-_.`",
            ));
        } else if RESERVED.contains(&name) || guides.iter().any(|guide| guide.name == name) {
            problems.push(refuse(&format!("another guide is called `{name}`")));
        } else {
            guides.extend(Guide::parse(name, source, examples, problems));
        }
    }
    guides
}

/// `2-volumes.md` is the guide `volumes`, in second place. Those without a number come last.
fn place_and_name(path: &str) -> (u32, &str) {
    let stem = path.strip_suffix(".md").unwrap_or(path);
    let numbered = stem.split_once('-').and_then(|(number, name)| Some((number.parse().ok()?, name)));
    numbered.unwrap_or((u32::MAX, stem))
}

impl Guide {
    fn parse(
        name: &str,
        source: &Source,
        examples: &BTreeMap<String, String>,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let lines: Vec<_> = source.text.trim_start_matches('\u{feff}').lines().collect();
        let Some(title) = lines.first().and_then(|line| line.strip_prefix("# ")) else {
            problems.push(Problem::new(&source.name, "a guide must begin with its title, as `# Title`"));
            return None;
        };
        let is_blank = |line: &&str| line.trim().is_empty();
        let paragraph = lines[1..].iter().copied().skip_while(is_blank);
        let summary: Vec<_> =
            paragraph.take_while(|line| !is_blank(line) && example_paths(line).is_none()).collect();

        let mut parts = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let Some(paths) = example_paths(line) else {
                parts.push(Part::Line((*line).to_owned()));
                continue;
            };
            let mut texts = Vec::new();
            for path in paths {
                match examples.get(path) {
                    Some(text) => texts.push(text.trim()),
                    None => problems.push(missing_example(source, index + 1, path)),
                }
            }
            parts.push(Part::Example(texts.join("\n\n")));
        }
        Some(Self {
            name: name.to_owned(),
            title: title.trim().to_owned(),
            summary: summary.join(" "),
            parts,
        })
    }
}

/// The paths in a line such as `{{ example provider/provider.tf pod/main.tf }}`.
fn example_paths(line: &str) -> Option<Vec<&str>> {
    let mut words = line.trim_end().strip_prefix("{{")?.strip_suffix("}}")?.split_whitespace();
    (words.next()? == "example").then(|| words.collect())
}

fn missing_example(source: &Source, line: usize, path: &str) -> Problem {
    let mut problem = Problem::new(&source.name, format!("there is no example `{path}`"));
    problem.line = Some(line);
    problem.with_help("name a .tf, .hcl or .json file by its path below the folder that `examples` names")
}
