//! Shows what an action's call answered, and fails the action if the answer says that its work failed.

use tfsmith_model::{Value, dotted};

use crate::engine::{Apply, Behaviour};
use crate::mapping::from_api;

pub struct Outcome;

impl Behaviour for Outcome {
    fn read_answer(&self, apply: &mut Apply, body: &Value) {
        let Some(outcome) = apply.resource.outcome else { return };
        let answer = match from_api::object_in(&apply.resource.create, body.clone()) {
            Value::Null => body.clone(),
            object => object,
        };
        let field = |pointer: &str| format!("{}: {}", dotted(pointer), answer.at(pointer).text().trim_end());
        for pointer in outcome.shown.iter().filter(|pointer| !answer.at(pointer).is_empty()) {
            apply.report(field(pointer));
        }
        if let Some((condition, message)) = outcome.failures.iter().find(|(when, _)| when.holds(&answer)) {
            let error = condition
                .pointers()
                .into_iter()
                .map(field)
                .fold(apply.error(*message), |error, it| error.and(it));
            apply.diagnostics.push(error);
        }
    }
}
