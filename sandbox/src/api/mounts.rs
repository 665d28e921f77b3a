//! A Pod's mounts: the edits of a PATCH, and the rules that the result must meet.

use std::path::Path;

use serde_json::{Value, json};

use super::Outcome;
use crate::json::{copy, has, items, number, set_unless_empty, text};
use crate::problem::{Problem, refuse_if};
use crate::store::{Kind, Store};

const VOLUME_KINDS: [(&str, Kind, usize); 2] =
    [("network", Kind::NetworkVolume, 4), ("global", Kind::GlobalVolume, 1)];
const DEFAULT_GLOBAL_PATH: &str = "/global";
pub const DEFAULT_PERSISTENT_PATH: &str = "/workspace";

/// Applies a PATCH's edits. A volume that they don't name stays mounted.
pub fn edit(mounts: &mut Value, edits: &Value) -> Outcome<()> {
    if let Some(edit) = edits.get("persistent") {
        refuse_if!(edit["remove"] == true, "a persistent mount cannot be removed");
        let mut disk = mounts.get("persistent").cloned().unwrap_or(json!({"path": DEFAULT_PERSISTENT_PATH}));
        let size = number(&disk["size"]);
        copy(&mut disk, edit, &["size", "path"]);
        refuse_if!(!has(&disk, "size"), "mounts.persistent.size is required to add a persistent mount");
        refuse_if!(number(&disk["size"]) < size, "mounts.persistent.size cannot be reduced");
        mounts["persistent"] = disk;
    }
    for (kind, ..) in VOLUME_KINDS {
        let mut mounted = items(&mounts[kind]).to_vec();
        check_distinct(items(&edits[kind]))?;
        for edit in items(&edits[kind]) {
            let id = &edit["volumeId"];
            let place = mounted.iter().position(|mount| mount["volumeId"] == *id);
            if edit["remove"] == true {
                refuse_if!(has(edit, "path"), "remove cannot be combined with path");
                refuse_if!(place.is_none(), "volume {id} is not mounted");
                mounted.retain(|mount| mount["volumeId"] != *id);
                continue;
            }
            refuse_if!(
                place.is_none() && kind == "network" && !has(edit, "path"),
                "path is required to mount {id}"
            );
            let place = place.unwrap_or_else(|| {
                mounted.push(json!({"volumeId": id}));
                mounted.len() - 1
            });
            copy(&mut mounted[place], edit, &["path"]);
        }
        mounts[kind] = mounted.into();
    }
    Ok(())
}

/// Checks a placed Pod's mounts, and gives them the shape that reads show.
pub fn settle(store: &Store, pod: &mut Value) -> Outcome<()> {
    let persistent = has(&pod["mounts"], "persistent");
    refuse_if!(persistent && has(pod, "cpu"), "mounts.persistent is not allowed on CPU pods");
    let mut paths: Vec<_> = pod["mounts"]["persistent"].get("path").cloned().into_iter().collect();
    for (key, kind, most) in VOLUME_KINDS {
        let mut mounted = items(&pod["mounts"][key]).to_vec();
        refuse_if!(
            persistent && !mounted.is_empty(),
            "mounts.persistent cannot be combined with mounts.{key}"
        );
        refuse_if!(mounted.len() > most, "a pod can have at most {most} of mounts.{key}");
        check_distinct(&mounted)?;
        for mount in &mut mounted {
            let id = text(&mount["volumeId"]);
            let home = &find_volume(store, kind, id)?["dataCenter"];
            refuse_if!(
                !home.is_null() && *home != pod["dataCenterId"],
                "network volume {id} is in another data center"
            );
            if !has(mount, "path") {
                mount["path"] = json!(DEFAULT_GLOBAL_PATH);
            }
            paths.push(mount["path"].clone());
        }
        sort(&mut mounted);
        set_unless_empty(&mut pod["mounts"], key, mounted);
    }
    for (index, path) in paths.iter().enumerate() {
        let inside = |one, other| Path::new(text(one)).starts_with(text(other));
        refuse_if!(
            paths[..index].iter().any(|other| inside(path, other) || inside(other, path)),
            "mount path {path} overlaps another"
        );
    }
    Ok(())
}

pub fn find_volume<'a>(store: &'a Store, kind: Kind, id: &str) -> Outcome<&'a Value> {
    let volume = store.get(kind, id).map(|volume| &volume.shown);
    volume.ok_or_else(|| Problem::bad_request(format!("volume {id:?} does not exist")))
}

pub fn sort(mounts: &mut [Value]) {
    mounts.sort_by(|one, other| text(&one["volumeId"]).cmp(text(&other["volumeId"])));
}

fn check_distinct(mounts: &[Value]) -> Outcome<()> {
    for (index, mount) in mounts.iter().enumerate() {
        let id = &mount["volumeId"];
        refuse_if!(
            mounts[..index].iter().any(|other| other["volumeId"] == *id),
            "volume {id} is listed twice"
        );
    }
    Ok(())
}
