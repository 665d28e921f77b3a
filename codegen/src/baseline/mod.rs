//! The schema of the last release, and the check that today's breaks none of its users.
//!
//! Only [`record`] writes the file, and it too refuses a break that nothing declares.

mod breaks;
mod facts;
pub(crate) mod limits;
mod rules;
mod surface;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tfsmith_model::Release;

pub(crate) use self::breaks::{Break, Harm, breaks, override_entry};
pub(crate) use self::surface::{Surface, address, types};
use crate::inputs::Inputs;
use crate::lower::{self, Model};
use crate::{Problem, Problems, Source, output};

/// Its name in the overrides folder.
pub const FILE: &str = "released.json";

/// Makes today's schema the released one, and returns the file's path.
pub fn record(overrides: &Path) -> Result<PathBuf, Problems> {
    let inputs = Inputs::load(overrides, None)?;
    let model = lower::lower(&inputs).checked()?;
    check(overrides, &inputs, &model)?;

    // Left alone, such a declaration would also excuse what breaks after this release.
    let version = model.provider.version;
    let latest = types(model.provider).flat_map(|(_, schema)| schema.history.releases()).max();
    if let Some((major, minor)) = latest.filter(|latest| Some(*latest) > release(version)) {
        let message = format!("a change is declared for {major}.{minor}, but this is {version}");
        let problem = inputs.overrides[crate::inputs::PROVIDER_FILE].source.problem("/version", message);
        return Err(problem.with_help(format!("raise it to {major}.{minor}.0")).into());
    }
    let path = overrides.join(FILE);
    output::replace(&path, &Surface::of(model.provider).print())?;
    Ok(path)
}

/// Fails on each break that no declaration covers. Before the first release there is nothing to break.
pub fn check(overrides: &Path, inputs: &Inputs, model: &Model) -> Result<(), Problems> {
    let Some(released) = read(overrides)? else { return Ok(()) };
    let undeclared = breaks(&released, inputs, model.provider).into_iter().filter(|it| !it.is_declared);
    let problem = |it: Break| {
        let message = format!("this breaks users of {}: {}", released.version, it.sentence());
        it.place.problem(message).with_help(it.remedy)
    };
    let problems: Vec<_> = undeclared.map(problem).collect();
    if problems.is_empty() { Ok(()) } else { Err(Problems(problems)) }
}

pub(crate) fn read(overrides: &Path) -> Result<Option<Surface>, Problem> {
    let path = overrides.join(FILE);
    if !path.exists() {
        return Ok(None);
    }
    let source = Source::read(&path)?;
    let damaged = |fault: String| {
        Problem::new(&source.name, format!("this is not a recorded schema: {fault}"))
            .with_help("restore it from the last release")
    };
    let surface = Surface::deserialize(source.parse()?).map_err(|error| damaged(error.to_string()))?;
    release(&surface.version).ok_or_else(|| damaged(format!("`{}` is not a version", surface.version)))?;
    Ok(Some(surface))
}

fn release(version: &str) -> Option<Release> {
    let mut numbers = version.split('.').map(|number| number.parse().ok());
    numbers.next()?.zip(numbers.next()?)
}
