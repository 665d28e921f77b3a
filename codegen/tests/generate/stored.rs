//! The overrides and the `released.json` of a release keep their meaning. Never edit those under `tests/stored`.

use std::fs;
use std::path::Path;

use crate::project::{Project, text};

fn release(version: &str) -> Project {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let stored = repository.join("tests/stored").join(version);
    let project = Project::plain();
    fs::remove_dir_all(project.path("overrides")).unwrap();
    fs::create_dir(project.path("examples")).unwrap();
    project.write("spec/runpod-v2.yaml", fs::read(repository.join("spec/runpod-v2.yaml")).unwrap());
    for file in walkdir::WalkDir::new(&stored).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let path = file.path().strip_prefix(&stored).unwrap();
        project.write(path.to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    project
}

#[test]
fn the_overrides_of_2_1_still_give_all_that_2_1_released() {
    let project = release("2.1.0");
    assert!(project.generate().contains("2.1.0: 14 resources, 42 data sources, 4 actions"));
    let check = project.run(&["--check"]);
    assert!(check.status.success(), "{}", text(&check));

    // The check passed because the record was read and held, down to what an attribute's change does.
    let volumes = project.read("overrides/families/network_volumes.yaml");
    project.write("overrides/families/network_volumes.yaml", volumes.replace("grow_only", "immutable"));
    project.generate();
    let errors = text(&project.run(&["--check"]));
    assert!(errors.contains("this breaks users of 2.1.0: `runpod_network_volume.size`"), "{errors}");
}
