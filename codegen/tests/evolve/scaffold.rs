//! `scaffold`.

use crate::folder::{BOARD, Folder, KANBAN, PROVIDER, assert_has, serve};

#[test]
fn drafts_for_an_awkward_document_generate_without_edits() {
    let folder = Folder::empty();
    folder.write("api.yaml", include_str!("awkward.yaml"));
    let report = folder.run("scaffold --spec api.yaml --verbose", 0).replace('\\', "/");
    let written = report.lines().filter_map(|line| line.strip_prefix("Wrote "));
    let written = written.filter(|path| !path.contains("examples/data-sources"));
    let drafts: String = written.map(|path| format!("\n==> {path}\n{}", folder.read(path))).collect();
    insta::assert_snapshot!(report + &drafts);
    assert_has(&folder.run("generate", 0), "4 resources, 5 data sources");
}

#[test]
fn drafts_for_this_repository_s_document_generate_without_edits() {
    let folder = Folder::empty();
    folder.write("api.yaml", include_str!("../../../spec/runpod-v2.yaml"));
    assert!(!folder.run("scaffold --spec api.yaml --all --verbose", 0).contains("would not generate"));
    folder.run("generate", 0);
    let pod =
        "create: createPod\n  read: getPod\n  update: updatePod\n  delete: deletePod\n  list: listPods\n";
    assert_has(&folder.read("overrides/resources/pod.yaml"), pod);
}

#[test]
fn adds_only_what_is_not_covered_and_changes_no_file() {
    let folder = Folder::board();
    // It has the name that the draft for cards would take.
    let namesake = "overrides/resources/board_card.yaml";
    folder.write(namesake, &folder.read(BOARD));
    let before = [PROVIDER, BOARD, namesake].map(|file| folder.read(file));

    assert_has(&folder.run("scaffold", 0), "Resources: 1. Data sources: 3.");
    assert_has(&folder.read("overrides/resources/board_card_2.yaml"), "create: createCard");
    assert_eq!([PROVIDER, BOARD, namesake].map(|file| folder.read(file)), before);
    folder.run("generate", 0);
    assert_has(&folder.run("scaffold", 0), "Resources: 0. Data sources: 0.");
}

#[test]
fn a_downloaded_document_is_kept_for_generate_and_pull() {
    let folder = Folder::empty();
    folder.run(&format!("scaffold --spec {} --name wall", serve("200 OK", KANBAN.to_owned())), 0);
    assert_has(&folder.run("generate", 0), "wall/wall 0.1.0: 2 resources, 4 data sources");
    assert_has(&folder.run("pull", 0), "is the same as");
}

#[test]
fn writes_nothing_without_a_document_or_beside_unreadable_overrides() {
    let folder = Folder::empty();
    folder.write("api.yaml", "swagger: '1.2'\n");
    assert_has(&folder.run("scaffold --spec api.yaml", 1), "not an OpenAPI document");
    assert!(!folder.path("overrides").exists());

    let folder = Folder::board();
    folder.append(BOARD, "attributes: [");
    assert_has(&folder.run("scaffold", 1), "board.yaml");
    assert!(!folder.path("overrides/data-sources").exists());
}
