//! Lowers an action, which is a resource that only makes its call and has no state.

use tfsmith_model::{Call, Resource};

use super::behaviour::{keep_trying, outcome, wait};
use super::binding::Mapping;
use super::history;
use super::keys::Keys;
use super::level::Level;
use super::lowering::Lowering;
use super::needs::Role;
use super::roles::Roles;
use super::views::Views;
use crate::overrides;

pub fn lower(mut lowering: Lowering, declared: &'static overrides::Action) -> Option<Resource> {
    let mut roles = Roles::new(lowering.context, &declared.operations, &declared.shared);
    let invoke = roles.resolve(Role::Invoke, Some(&declared.operations.invoke));
    let watch = roles.resolve(Role::Other, declared.operations.watch.as_ref());
    roles.finish()?;
    let invoke = invoke?;

    let mapping = Mapping::of(lowering.place, &declared.shared.fields);
    let mut attributes =
        lowering.attributes(&Views::of_request(&invoke.request), &mapping, &Level::top(false));
    let keys = Keys::infer(&invoke, watch.as_ref(), &attributes, None);
    let watched = watch.as_ref().and_then(|watch| watch.reply.clone()).unwrap_or_default();
    if !declared.wait.is_empty() {
        wait::require_timeouts(&lowering);
    }
    if let Some(timeouts) = &declared.timeouts {
        wait::add_timeouts(&lowering, &mut attributes, &[("invoke", timeouts.invoke)]);
    }
    let answer = invoke.reply.clone().unwrap_or_default();
    Some(Resource {
        outcome: declared.outcome.as_ref().map(|it| outcome::lower(&lowering.context.document, it, &answer)),
        create: Call { returns: invoke.returns(&watched), ..invoke.call },
        watch: watch.map(|watch| lowering.bare_call(&watch, &keys)),
        waits: wait::lower(&mut lowering, &declared.wait, &watched),
        keep_trying: keep_trying::lower(&lowering, declared.keep_trying.as_ref(), &mut attributes),
        schema: lowering.finish_type(attributes, &declared.shared, invoke.summary, history::Of::Action),
        ..Resource::BLANK
    })
}
