//! Network volumes and global volumes.

use serde_json::{Value, json};

use super::{Call, Outcome, hardware};
use crate::json::{after, copy, number, text, time};
use crate::problem::refuse_if;
use crate::store::Kind;

const MOUNTERS: [Kind; 2] = [Kind::Pod, Kind::Endpoint];

pub fn create_network(call: &mut Call) -> Outcome {
    let center = hardware::data_center(text(&call.body["dataCenter"]))?;
    refuse_if!(center.volume_types.is_empty(), "data center {} does not support network volumes", center.id);
    let tier = call.body["type"].as_str().unwrap_or(center.volume_types[0]);
    refuse_if!(!center.volume_types.contains(&tier), "data center {} has no {tier} storage", center.id);
    let mut volume = call.draft(Kind::NetworkVolume, json!({"type": tier}));
    copy(&mut volume.shown, call.body, &["name", "size", "dataCenter"]);
    volume.locked_until = after(call.now, call.options.volume_lock_ms);
    Ok(call.save(volume))
}

pub fn update_network(call: &mut Call) -> Outcome {
    let mut volume = call.target(Kind::NetworkVolume)?.clone();
    let size = number(&volume.shown["size"]);
    copy(&mut volume.shown, call.body, &["name", "size"]);
    refuse_if!(number(&volume.shown["size"]) < size, "size cannot be reduced below {size} GB");
    Ok(call.save(volume))
}

pub fn delete_network(call: &mut Call) -> Outcome {
    let volume = call.target(Kind::NetworkVolume)?;
    let until = volume.locked_until;
    refuse_if!(call.now < until, 409 => "network volume was created too recently; retry after {until:.3}");
    refuse_if!(
        call.store.is_used_by(&MOUNTERS, volume.id()),
        "network volume is mounted by a pod or an endpoint"
    );
    call.delete(Kind::NetworkVolume)
}

pub fn create_global(call: &mut Call) -> Outcome {
    let shown = json!({
        "name": trimmed(&call.body["name"])?, "createdAt": time(call.now), "createdByUserId": call.store.owner,
    });
    let volume = call.draft(Kind::GlobalVolume, shown);
    Ok(call.save(volume))
}

pub fn update_global(call: &mut Call) -> Outcome {
    let mut volume = call.target(Kind::GlobalVolume)?.clone();
    volume.shown["name"] = trimmed(&call.body["name"])?;
    Ok(call.save(volume))
}

pub fn delete_global(call: &mut Call) -> Outcome {
    let mounted = call.store.is_used_by(&MOUNTERS, call.target(Kind::GlobalVolume)?.id());
    refuse_if!(mounted, 409 => "global volume is mounted by a pod or an endpoint");
    call.delete(Kind::GlobalVolume)
}

/// A name that the server trims.
pub fn trimmed(name: &Value) -> Outcome {
    let name = text(name).trim();
    refuse_if!(name.is_empty(), "the name must not be blank");
    Ok(name.into())
}
