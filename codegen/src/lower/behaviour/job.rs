//! `jobs`: how to follow the jobs that writes answer with.

use heck::ToSnakeCase;
use tfsmith_model::{Jobs, leak_str};

use crate::lower::conditions::until_and_fail;
use crate::lower::context::Context;
use crate::lower::fields;
use crate::lower::job_shape::JobShape;
use crate::lower::needs::Role;

/// It comes before any type is lowered, so that their operations recognise the job.
pub fn lower(context: &Context) -> Option<Jobs> {
    let (document, declared) = (&context.document, context.overrides.provider.api.jobs.as_ref()?);
    let read = context.usage(&declared.read, Role::Other, None)?;
    let (Some(reply), Some(parameter)) = (read.reply, read.path_parameters.last()) else {
        let help = "name the operation that takes a job's id in its path, and answers with the job";
        declared.read.place.error("this operation does not read one job", help);
        return None;
    };
    let envelope = reply.fields.values().next().filter(|_| reply.fields.len() == 1);
    let (job, shape) = match envelope.filter(|field| !document.shape(field).fields.is_empty()) {
        Some(field) => (leak_str(&field.places[0]), document.shape(field)),
        None => ("", reply.clone()),
    };
    let names = [&parameter.name.to_snake_case(), "id", "uuid", "name"];
    let id =
        names.iter().find_map(|name| shape.fields.iter().find(|(field, _)| field.to_snake_case() == *name));
    let Some((_, id)) = id else {
        let message = format!("no field of the job holds its `{}`", parameter.name);
        declared.read.place.error(message, "add the field to the document with an overlay action");
        return None;
    };
    let (until, fail) = until_and_fail(document, &shape, &declared.until, declared.fail.as_ref());
    let jobs = Jobs {
        read: read.call.operation,
        job,
        until,
        fail,
        message: declared.message.and_then(|path| fields::pointer(document, &shape, path)),
        creates: declared.creates.and_then(|path| fields::pointer(document, &shape, path)),
    };
    let (id, named_by) = (id.places[0].clone(), declared.named_by.map(|path| path.value));
    context.job.get_or_init(|| JobShape { shape, id, named_by, names_object: jobs.creates.is_some() });
    Some(jobs)
}
