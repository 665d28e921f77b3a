//! The reference of keys: its page is fresh, and each key's example generates and depends on that key.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use tfsmith::emit::{self, Files};
use tfsmith::inputs::Inputs;
use tfsmith::{Problems, Source, lower, reference};

use crate::project::{OPERATIONS, PROVIDER, Project};

const GEAR: &str = "resources/gear.yaml";
/// `generate` doesn't use these.
const FOR_OTHER_COMMANDS: &[&str] = &["published"];

/// By path below the overrides folder.
pub type Overrides = BTreeMap<String, Json>;

/// What each example gives, since several keys share one.
type Outputs = BTreeMap<String, Result<Files, Problems>>;

/// The files of an example, laid over a plain provider with one resource.
pub fn overrides_of(example: &str) -> Overrides {
    let mut texts =
        vec![("provider.yaml", PROVIDER.to_owned()), (GEAR, OPERATIONS.to_owned()), (GEAR, String::new())];
    for line in example.lines() {
        match line.strip_prefix("# ").filter(|comment| comment.ends_with(".yaml")) {
            Some(path) => texts.push((path, String::new())),
            None => texts.last_mut().unwrap().1 += &format!("{line}\n"),
        }
    }
    let mut overrides = Overrides::new();
    for (path, text) in texts {
        let parsed = Source::new(path, text).parse().unwrap_or_else(|problem| panic!("{problem}"));
        if !parsed.is_null() {
            lay_over(overrides.entry(path.to_owned()).or_default(), parsed);
        }
    }
    overrides
}

fn lay_over(base: &mut Json, top: Json) {
    match top {
        Json::Object(entries) if base.is_object() => {
            entries.into_iter().for_each(|(key, value)| lay_over(&mut base[key], value));
        }
        _ => *base = top,
    }
}

fn generate(overrides: &Overrides) -> Result<Files, Problems> {
    let project = Project::plain();
    let action =
        json!({ "target": "$.components.schemas.Gear", "update": { "description": "A toothed wheel." } });
    let overlay =
        json!({ "overlay": "1.0.0", "info": { "title": "Gears", "version": "1" }, "actions": [action] });
    project.write("api.yaml", include_str!("gears.yaml")).write("overlay.yaml", overlay.to_string());
    project.write("examples/resources/acme_gear/resource.tf", "resource \"acme_gear\" \"example\" {}\n");
    project.write("guides/start.md", "# Start\n");
    for (path, json) in overrides {
        project.write(&format!("overrides/{path}"), format!("{json:#}"));
    }
    let inputs = Inputs::load(&project.path("overrides"), None)?;
    Ok(emit::files(&lower::lower(&inputs).checked()?)?)
}

/// Takes the key out of every map, and says whether any had it.
fn remove(json: &mut Json, key: &str) -> bool {
    let mut was_there = json.as_object_mut().is_some_and(|map| map.remove(key).is_some());
    match json {
        Json::Object(entries) => entries.values_mut().for_each(|value| was_there |= remove(value, key)),
        Json::Array(items) => items.iter_mut().for_each(|item| was_there |= remove(item, key)),
        _ => {}
    }
    was_there
}

/// What is wrong with an entry's example, if anything.
fn fault(entry: &reference::Entry, outputs: &mut Outputs) -> Option<String> {
    let key = entry.path.last().unwrap();
    let Some(example) = &entry.example else { return Some("has no example".to_owned()) };
    if entry.effect.is_empty() {
        return Some("doesn't say what it does".to_owned());
    }
    if !example.contains(&format!("{key}:")) {
        return Some("is not in its parent's example, and has none of its own".to_owned());
    }
    let overrides = overrides_of(example);
    let with_key = match outputs.entry(example.clone()).or_insert_with(|| generate(&overrides)) {
        Ok(files) => files,
        Err(problems) => return Some(format!("has an example that fails:\n{problems}")),
    };
    let matters_in = |path: &String| {
        let mut without = overrides.clone();
        remove(without.get_mut(path).unwrap(), key)
            && !generate(&without).is_ok_and(|files| files == *with_key)
    };
    let matters = FOR_OTHER_COMMANDS.contains(key) || overrides.keys().rev().any(matters_in);
    (!matters).then(|| "has no effect in its example".to_owned())
}

#[test]
fn every_key_has_an_example_that_generates_and_depends_on_it() {
    let sections = reference::sections();
    let entries: Vec<_> = sections.iter().flat_map(|section| &section.entries).collect();
    assert!(entries.iter().any(|entry| entry.path == ["transitions", "to", "from"]));
    let mut outputs = Outputs::new();
    let describe = |entry: &&reference::Entry| {
        Some(format!("`{}` of {} {}", entry.path.join("."), entry.owner, fault(entry, &mut outputs)?))
    };
    let faults: Vec<_> = entries.iter().filter_map(describe).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn every_recipe_generates_and_changes_the_provider() {
    let page = include_str!("../../../docs/recipes.md").replace("\r\n", "\n");
    let recipes: Vec<_> = page.split("```yaml\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(!recipes.is_empty());
    let plain = generate(&overrides_of("")).unwrap();
    for recipe in recipes {
        let files = generate(&overrides_of(recipe)).unwrap_or_else(|problems| panic!("{recipe}\n{problems}"));
        assert!(files != plain, "{recipe}");
    }
}

#[test]
fn the_manual_has_todays_keys() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/keys.md")).unwrap();
    assert!(
        page.replace("\r\n", "\n") == emit::keys::page().unwrap(),
        "run `cargo xtask keys > docs/keys.md`"
    );
}
