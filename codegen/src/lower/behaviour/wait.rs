//! `wait` and `timeouts`: polling an object until it has settled, and for how long.

use std::rc::Rc;

use tfsmith_model::{Attribute, Check, Literal, Mode, TIMEOUTS, Type, Wait, leak_str};

use crate::lower::conditions::until_and_fail;
use crate::lower::lowering::Lowering;
use crate::openapi::Shape;
use crate::overrides::{self, At, Duration};

/// `object` is what the polls answer with.
pub fn lower(
    lowering: &mut Lowering,
    declared: &[At<overrides::Wait>],
    object: &Rc<Shape>,
) -> &'static [Wait] {
    for unreachable in declared.iter().skip_while(|wait| wait.when.is_some() || wait.is_flawed).skip(1) {
        let help = "give the earlier entry a `when`, or move this one before it";
        unreachable.place.error("this entry is never reached, since an earlier one always applies", help);
    }
    let document = &lowering.context.document;
    let wait = |wait: &At<overrides::Wait>| {
        let when = lowering.when(wait.when.as_ref());
        let (until, fail) = until_and_fail(document, object, &wait.until, wait.fail.as_ref());
        Wait { when, until, fail }
    };
    declared.iter().map(wait).collect::<Vec<_>>().leak()
}

/// Nothing may wait without a bound.
pub fn require_timeouts(lowering: &Lowering) {
    if !lowering.place.has(&[TIMEOUTS]) {
        lowering.place.error("`timeouts` is missing", "add `timeouts`");
    }
}

/// Adds the attribute `timeouts`, with a member for each verb that has a default.
pub fn add_timeouts(
    lowering: &Lowering,
    attributes: &mut Vec<Attribute>,
    defaults: &[(&'static str, Option<Duration>)],
) {
    let member = |&(verb, default): &(&'static str, Option<Duration>)| {
        Some(Attribute {
            name: verb,
            mode: Mode::Optional,
            description: leak_str(format!("How long to wait for the {verb} to finish.")),
            checks: &[Check::Duration],
            default: Some(Literal::Str(default?.0)),
            ..Attribute::BLANK
        })
    };
    let mut members: Vec<_> = defaults.iter().filter_map(member).collect();
    members.sort_by_key(|member| member.name);
    let timeouts = Attribute {
        name: TIMEOUTS,
        kind: Type::Object(members.leak()),
        mode: Mode::Optional,
        description: "Bounds on waiting.",
        ..Attribute::BLANK
    };
    lowering.add(attributes, timeouts);
}
