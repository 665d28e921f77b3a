//! Each row of `docs/comparison.md` names a test that exists.

use std::fs::read_to_string;

use crate::world::repository;

#[test]
fn every_row_names_its_test() {
    let page = read_to_string(repository("docs/comparison.md")).unwrap();
    let rows: Vec<_> = page.lines().filter(|line| line.starts_with('|')).skip(2).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (file, test) = row.rsplit('`').nth(1).and_then(|name| name.rsplit_once("::")).expect(row);
        let source =
            read_to_string(repository(&format!("tests/e2e/{}.rs", file.replace("::", "/")))).expect(row);
        assert!(source.contains(&format!("fn {test}()")), "{row}");
    }
}
