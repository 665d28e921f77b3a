//! Reads a data source or an ephemeral resource.

use std::sync::Arc;
use std::time::Duration;

use tfsmith_model::{DataSource, Lookup, Stream, Value, closest};

use super::behaviour::Behaviours;
use super::context::DataReading;
use super::filter;
use super::window::TimeWindow;
use crate::http::events::{Bounds, Ending};
use crate::http::{ApiError, Pager, Request};
use crate::mapping::{from_api, to_api};
use crate::session::Session;
use crate::{Diagnostic, Result};

pub async fn read(
    behaviours: &Behaviours,
    session: &Arc<Session>,
    source: &'static DataSource,
    config: &Value,
    found: &mut Vec<Diagnostic>,
) -> Result<Value> {
    let _question = session.activity.begin();
    let schema = &source.schema;
    let failed = |error: ApiError| error.diagnostic("read", schema, config);
    let mut arguments = config.clone();
    for attribute in schema.attributes.iter().filter(|it| it.send_default && config[it.name].is_null()) {
        arguments.set(attribute.name, attribute.default.map(|default| default.value()).unwrap_or_default());
    }
    if let Some(lookup) = source.lookup.filter(|lookup| config[lookup.key].is_empty()) {
        let listed = list(session, Request::for_call(&lookup.list, config)).await.map_err(failed)?;
        arguments.set(lookup.key, find_key(source, &lookup, &listed.0, config)?);
    }

    let mut request = to_api::request(&source.read, schema.attributes, &arguments);
    if let Some(window) = &source.window {
        TimeWindow::complete(window, schema, &arguments, &mut request.parts)?;
    }
    let object = match (source.stream, source.read.operation.items) {
        (Some(stream), _) => events(session, source, &stream, request, &arguments, found).await,
        (None, Some(pointer)) => {
            let (mut items, mut envelope) = list(session, request).await.map_err(failed)?;
            items.retain(|item| !source.gone_when.is_some_and(|gone| gone.holds(item)));
            filter::retain(source.filters, config, &mut items)?;
            envelope.put(pointer, Value::List(items));
            Ok(envelope)
        }
        (None, None) => {
            session.send(&request).await.and_then(|answer| match from_api::object_in(&source.read, answer) {
                object if object.is_null() || source.gone_when.is_some_and(|gone| gone.holds(&object)) => {
                    Err(ApiError::invalid(source.read.operation, "The object was not found."))
                }
                object => Ok(object),
            })
        }
    }
    .map_err(failed)?;

    let mut reading =
        DataReading { session, source, arguments: &arguments, object, state: Value::Null, found };
    for behaviour in behaviours.all() {
        behaviour.supplement_data(&mut reading).await;
    }
    reading.state = from_api::attributes(schema.attributes, &reading.object, &arguments);
    for (name, value) in arguments.entries().iter().filter(|(_, value)| !value.is_null()) {
        reading.state.set(name, value.clone());
    }
    for behaviour in behaviours.all() {
        behaviour.observe_data(&mut reading).await?;
    }
    Ok(reading.state)
}

/// All items, and the last page around them.
async fn list(session: &Session, request: Request) -> Result<(Vec<Value>, Value), ApiError> {
    let client = session.client(request.operation)?;
    let mut pager = Pager::new(request);
    Ok((pager.collect(client, usize::MAX).await?, pager.envelope))
}

fn find_key(source: &DataSource, lookup: &Lookup, objects: &[Value], config: &Value) -> Result<Value> {
    let (Lookup { by, key, .. }, name) = (*lookup, source.schema.name);
    let read = |object: &Value, name| {
        let attribute = source.schema.attribute(name).map_or(&[][..], std::slice::from_ref);
        from_api::attributes(attribute, object, &Value::Null)[name].clone()
    };
    let present = objects.iter().filter(|object| !source.gone_when.is_some_and(|gone| gone.holds(object)));
    let labelled: Vec<_> = present.map(|object| (read(object, by), object)).collect();
    let sought = &config[by];
    let mut keys: Vec<_> =
        labelled.iter().filter(|(label, _)| label == sought).map(|(_, it)| read(it, key)).collect();
    let (summary, detail) = match keys.len() {
        1 => return Ok(keys.remove(0)),
        0 => {
            let near = closest(&sought.text(), labelled.iter().filter_map(|(label, _)| label.as_str()));
            let advice = near.map(|near| format!(" Did you mean {near:?}?")).unwrap_or_default();
            (format!("No {name} found"), format!("None has the {by} {sought}.{advice}"))
        }
        count => {
            let detail =
                format!("{count} have the {by} {sought}. Set `{key}` to one of {}.", Value::List(keys));
            (format!("More than one {name} found"), detail)
        }
    };
    Err(Diagnostic::error(summary, detail).on(by))
}

async fn events(
    session: &Session,
    source: &DataSource,
    stream: &Stream,
    request: Request,
    arguments: &Value,
    found: &mut Vec<Diagnostic>,
) -> Result<Value, ApiError> {
    let number = |name: &str| {
        let default = || source.schema.attribute(name)?.default?.value().as_f64();
        arguments[name].as_f64().or_else(default).unwrap_or_default().clamp(0.0, u32::MAX.into())
    };
    let count =
        if stream.unlimited_when.holds(arguments) { usize::MAX } else { number(stream.limit) as usize };
    let [idle, total] = [stream.idle, stream.deadline].map(|name| Duration::from_secs_f64(number(name)));
    let (events, ending) =
        session.client(request.operation)?.events(request, Bounds { count, idle, total }).await?;

    let partial = |why: String| {
        let summary = format!("{} may be incomplete", source.schema.name);
        Diagnostic::warning(summary, why)
            .and(format!("The {} events that had arrived are kept.", events.len()))
    };
    found.extend(match ending {
        Ending::Complete => None,
        Ending::TimedOut => Some(partial(format!("The read reached `{}` ({total:?}).", stream.deadline))),
        Ending::Broken(error) => Some(partial(error.to_string())),
    });
    let last_id = events.iter().rev().find_map(|event| event.id.clone()).map_or(Value::Null, Value::from);
    let decode = |data: String| match serde_json::from_str(&data) {
        Ok(object @ Value::Map(_)) => object,
        _ => Value::from_iter([(stream.text, data.into())]),
    };
    let events = events.into_iter().filter_map(|event| event.data).map(decode).collect();
    Ok(Value::from_iter([("events", Value::List(events)), ("lastId", last_id)]))
}
