//! Makes the provider as docs/tutorial.md says, with the very lines that it shows.

use std::fs;

use tfsmith_harness::Authored;

use crate::server::Gitea;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

pub fn provider(gitea: &Gitea) -> Authored {
    let authored = Authored::new(env!("CARGO_BIN_EXE_tfsmith"));
    authored.tfsmith(&["scaffold", "--spec", &format!("{}/swagger.v1.json", gitea.root)]).success();
    for line in TUTORIAL.lines().filter_map(|line| line.strip_prefix("mv ")) {
        let (from, to) = line.split_once(' ').unwrap();
        fs::rename(authored.path(from), authored.path(to)).unwrap();
    }
    let edit = |extension: &str| {
        for (file, lines) in edits().into_iter().filter(|(file, _)| file.ends_with(extension)) {
            authored.write(file, patched(authored.read(file), &lines));
        }
    };
    edit(".yaml");
    fs::remove_dir_all(authored.path("overrides/examples")).unwrap();
    authored.tfsmith(&["scaffold"]).success();
    edit(".tf");
    authored
}

/// By file, the `+` and `-` lines of the tutorial's diffs.
pub fn edits() -> Vec<(&'static str, Vec<&'static str>)> {
    let diffs = TUTORIAL.split("```diff\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let files = diffs.flat_map(|diff| diff.split("+++ ").skip(1)).map(|it| it.split_once('\n').unwrap());
    files.map(|(file, lines)| (file, lines.lines().collect())).collect()
}

/// A `+` line takes the place of the `-` line before it, and otherwise goes at the end.
fn patched(mut text: String, lines: &[&str]) -> String {
    let mut removed = None;
    for line in lines.iter().map(|line| format!("{line}\n")) {
        match (line.split_at(1), removed.take()) {
            (("-", old), _) => removed = Some(old.to_owned()),
            (("+", new), None) => text += new,
            (("+", new), Some(old)) => {
                assert!(text.contains(&old), "the draft has no {old:?}:\n{text}");
                text = text.replacen(&old, new, 1);
            }
            _ => {}
        }
    }
    text
}
