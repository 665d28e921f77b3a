//! Applies an [OpenAPI Overlay](https://spec.openapis.org/overlay/v1.0.0) and says which actions mattered.
//!
//! One rule differs from the specification, so that an overlay stays harmless once the document has caught up
//! with it: merging into a list never repeats an item. With `x-only-adds: true` it is harmless even on a document
//! that has moved past it: an update then changes only wording, and the values that it lists as `x-replaces`.

mod action;
mod meaning;
mod merge;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::limits::Limit;
use crate::{MAX_DEPTH, MAX_NODES, Problems, Source, pointer};
use action::{Action, Change};

/// What became of one action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The action's place in `actions`, from 0.
    pub index: usize,
    pub target: String,
    pub description: Option<String>,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Changed,
    /// The document already said this, wording aside. Actions that undo one another, such as a removal and
    /// an update that puts the same thing back, count together.
    AlreadyPresent,
    /// The target selects nothing. For a removal, not even the target's parent exists.
    NoMatch,
}

/// Applies the actions in order. After an error the document is as it was.
pub fn apply(document: &mut Value, overlay: &Source) -> Result<Vec<Outcome>, Problems> {
    apply_read(document, Actions::read(overlay)?)
}

/// An overlay that has been read, which needs no document.
pub struct Actions<'a> {
    overlay: &'a Source,
    actions: Vec<Action>,
}

impl<'a> Actions<'a> {
    pub fn read(overlay: &'a Source) -> Result<Self, Problems> {
        Ok(Self { overlay, actions: action::read(overlay)? })
    }
}

pub fn apply_read(
    document: &mut Value,
    Actions { overlay, actions }: Actions,
) -> Result<Vec<Outcome>, Problems> {
    let mut draft = Draft { document: document.clone(), nodes_written: 0 };
    let mut traces = Vec::new();
    for (index, action) in actions.iter().enumerate() {
        let trace = draft.perform(action);
        traces.push(trace.map_err(|message| overlay.problem(&format!("/actions/{index}/target"), message))?);
    }
    let effects = effects(&traces, document, &draft.document);
    *document = draft.document;
    let outcome = |(index, (Action { target, description, .. }, effect))| Outcome {
        index,
        target,
        description,
        effect,
    };
    Ok(actions.into_iter().zip(effects).enumerate().map(outcome).collect())
}

/// The pointers at which an action altered more than wording, or `None` if it matched nothing.
type Trace = Option<Vec<String>>;

struct Draft {
    document: Value,
    nodes_written: usize,
}

impl Draft {
    fn perform(&mut self, action: &Action) -> Result<Trace, String> {
        let matches = action.select(&self.document);
        let mut touched = Vec::new();
        match &action.change {
            Change::Remove if matches.is_empty() && action.parent_exists(&self.document) => {}
            _ if matches.is_empty() => return Ok(None),
            // Last first, so that removing a list item does not shift the next match.
            Change::Remove => {
                for at in matches.iter().rev() {
                    touched.extend(self.remove(at)?);
                }
            }
            Change::Update(update) => {
                let (nodes, depth) = measure(update);
                for at in &matches {
                    self.nodes_written += nodes;
                    if self.nodes_written > MAX_NODES {
                        return Err(Limit::Nodes.to_string());
                    }
                    if pointer::keys(at).count() + depth > MAX_DEPTH {
                        return Err(Limit::Depth.to_string());
                    }
                    touched.extend(merge::merge(&mut self.document, at, update, &action.overwrites)?);
                }
            }
        }
        Ok(Some(touched))
    }

    fn remove(&mut self, at: &str) -> Result<Option<String>, String> {
        let (parent, key) = pointer::split(at).ok_or("the whole document cannot be removed")?;
        Ok(match (self.document.pointer_mut(parent), key.parse()) {
            (Some(Value::Array(items)), Ok(index)) => {
                items.remove(index);
                Some(parent.to_owned())
            }
            (Some(Value::Object(map)), _) => {
                map.remove(&key).filter(|old| !meaning::is_wording(&key, old)).map(|_| at.to_owned())
            }
            _ => None,
        })
    }
}

/// Judges each action by the end result, at the outermost place that any action touched around it.
fn effects(traces: &[Trace], before: &Value, after: &Value) -> Vec<Effect> {
    let touched: HashSet<&str> = traces.iter().flatten().flatten().map(String::as_str).collect();
    let mut verdicts = HashMap::new();
    let mut differs = |at: &String| {
        let mut ancestors = at.match_indices('/').map(|(end, _)| &at[..end]);
        let outermost = touched.get(ancestors.find(|place| touched.contains(place)).unwrap_or(at));
        outermost
            .is_some_and(|at| *verdicts.entry(*at).or_insert_with(|| meaning::differs(before, after, at)))
    };
    let effect = |trace: &Trace| match trace {
        None => Effect::NoMatch,
        Some(places) if places.iter().any(&mut differs) => Effect::Changed,
        Some(_) => Effect::AlreadyPresent,
    };
    traces.iter().map(effect).collect()
}

/// How many values there are in `value`, and how deep they nest.
fn measure(value: &Value) -> (usize, usize) {
    let add =
        |(nodes, depth): (usize, usize), (more, below): (usize, usize)| (nodes + more, depth.max(below + 1));
    match value {
        Value::Array(items) => items.iter().map(measure).fold((1, 1), add),
        Value::Object(map) => map.values().map(measure).fold((1, 1), add),
        _ => (1, 0),
    }
}
