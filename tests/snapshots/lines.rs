//! Removing any line of an override changes a snapshot, or fails.

use tfsmith::Source;
use tfsmith::inputs::{Inputs, PROVIDER_FILE, Parsed};
use tfsmith::lower::lower;

use crate::{inputs, snapshots};

const GRAPHQL_FILE: &str = "graphql.yaml";
/// These keys of `provider.yaml` say what to load, and are no part of what is loaded.
const LOCATIONS: &[&str] = &["spec:", "overlay:", "examples:", "guides:", "published:"];

#[test]
fn every_line_of_the_provider_counts() {
    assert_no_idle_lines(|path| path == PROVIDER_FILE);
}

#[test]
fn every_line_of_the_graphql_operations_counts() {
    assert_no_idle_lines(|path| path == GRAPHQL_FILE);
}

#[test]
fn every_line_of_the_types_counts() {
    assert_no_idle_lines(|path| path.contains('/'));
}

fn assert_no_idle_lines(is_wanted: fn(&str) -> bool) {
    let all = inputs();
    let paths: Vec<_> = all.overrides.keys().filter(|path| is_wanted(path)).collect();
    assert!(!paths.is_empty());
    let idle: Vec<_> = paths.into_iter().flat_map(|path| idle_lines(&all, path)).collect();
    assert!(idle.is_empty(), "nothing changes without these lines:\n{}", idle.join("\n"));
}

fn idle_lines(all: &Inputs, path: &str) -> Vec<String> {
    let mut inputs = all.clone();
    // A type depends on no other, so to save time the rest are left out.
    if path.contains('/') {
        inputs.overrides.retain(|other, _| other == path || !other.contains('/'));
    }
    let before = lower(&inputs);
    let expected: Vec<_> = snapshots(before.model.as_ref().unwrap()).collect();
    // Without the other types, some declarations have no user.
    let is_excused = |message: &str| path.contains('/') && message.starts_with("nothing uses");
    let is_known = |message: &str| before.problems.iter().any(|known| known.message == message);

    let lines: Vec<_> = all.overrides[path].source.text.lines().collect();
    let mut counts = |index: usize| {
        let text = [&lines[..index], &lines[index + 1..]].concat().join("\n");
        let Ok(file) = Parsed::new(Source::new(path, text)) else { return true };
        inputs.overrides.insert(path.to_owned(), file);
        let after = lower(&inputs);
        let fails = after.problems.iter().any(|it| !is_known(&it.message) && !is_excused(&it.message));
        fails || snapshots(&after.model.unwrap()).ne(expected.iter().cloned())
    };
    let says_something = |line: &str| {
        let is_comment = line.trim_start().starts_with('#');
        !line.trim().is_empty() && !is_comment && !LOCATIONS.iter().any(|key| line.starts_with(key))
    };
    let idle = (0..lines.len()).filter(|&index| says_something(lines[index]) && !counts(index));
    idle.map(|index| format!("overrides/{path}:{}: {}", index + 1, lines[index].trim())).collect()
}
