//! GraphQL requests. Values travel only as variables, and aliases let many calls share one request.

use tfsmith_model::{GraphQl, Value};

use super::request::Request;

pub fn body(requests: &[Request]) -> String {
    let (mut declarations, mut fields, mut variables) =
        (Vec::new(), Vec::new(), Value::Map(Default::default()));
    let mut kind = "query";
    for (index, request) in requests.iter().enumerate() {
        let graphql = request.operation.graphql.unwrap_or(GraphQl::BLANK);
        let prefix = if requests.len() > 1 { format!("q{index}_") } else { String::new() };
        for (name, type_name) in graphql.variables {
            declarations.push(format!("${prefix}{name}: {type_name}"));
            let value =
                ["path", "body"].map(|part| &request.parts[part][name]).into_iter().find(|it| !it.is_null());
            // An input object with nothing set in it is still required.
            let absent = if type_name.ends_with('!') { Value::Map(Default::default()) } else { Value::Null };
            variables.set(&format!("{prefix}{name}"), value.cloned().unwrap_or(absent));
        }
        let alias = if requests.len() > 1 { format!("q{index}: ") } else { String::new() };
        fields.push(alias + &graphql.selection.replace('$', &format!("${prefix}")));
        kind = if graphql.mutation { "mutation" } else { kind };
    }
    let declarations =
        if declarations.is_empty() { String::new() } else { format!("({})", declarations.join(", ")) };
    let query = format!("{kind}{declarations} {{ {} }}", fields.join(" "));
    Value::from_iter([("query", query.into()), ("variables", variables)]).to_string()
}

/// Each request's result. GraphQL reports errors with a 200, and any error fails the whole answer.
pub fn results(requests: &[Request], mut answer: Value) -> Result<Vec<Value>, String> {
    let messages: Vec<_> = answer["errors"].items().iter().map(|error| error["message"].text()).collect();
    if !messages.is_empty() {
        return Err(messages.join("; "));
    }
    let Value::Map(mut data) = answer.take("/data") else { return Err("no data.".to_owned()) };
    let result = |(index, request): (usize, &Request)| {
        let graphql = request.operation.graphql.unwrap_or(GraphQl::BLANK);
        let field = graphql.selection.split(['(', '{', '@']).next().unwrap_or_default().trim();
        let name = if requests.len() > 1 { format!("q{index}") } else { field.to_owned() };
        Ok(data.remove(&name).ok_or("a result is missing.")?.take(graphql.result))
    };
    requests.iter().enumerate().map(result).collect()
}
