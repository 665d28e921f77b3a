//! How much of the API the provider covers, and how little of it is written by hand.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tfsmith::lower::lower;

use crate::inputs;

#[test]
fn every_operation_is_used_or_left_out_with_a_reason() {
    let model = lower(&inputs()).checked().unwrap();
    assert_eq!(model.coverage.undecided, Vec::<String>::new());
}

/// A type has Rust of its own if the provider's crate names it. Code for an operation, such as starting a Pod, serves
/// whichever types call that operation, and isn't counted.
#[test]
fn nine_in_ten_types_have_no_rust_of_their_own() {
    let model = lower(&inputs()).checked().unwrap();
    let code = rust_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../provider/src"));
    let words: BTreeSet<_> = code.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
    let mut by_hand: BTreeSet<_> = model.hooks.values().flatten().copied().collect();
    by_hand.extend(model.schemas().map(|(_, schema)| schema.name).filter(|name| words.contains(name)));

    let list_resources = model.provider.resources.iter().filter(|it| it.is_listable());
    let types = model.schemas().count() + list_resources.count();
    assert!(by_hand.contains("runpod_pod"));
    assert!(by_hand.len() * 10 <= types, "of {types} types, these have Rust: {by_hand:?}");
}

/// The code in a folder, less the names of types that only its comments and messages mention.
fn rust_in(folder: &Path) -> String {
    let mut code = String::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            code += &rust_in(&path);
        } else {
            // Prose puts a type's name in backticks.
            code += &fs::read_to_string(path).unwrap().replace("`runpod_", "`");
        }
    }
    code
}
