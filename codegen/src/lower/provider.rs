//! Lowers `provider.yaml`, and every type under it.

use std::collections::BTreeMap;

use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::{
    Api, Attribute, Auth, Check, Condition, Hint, Literal, Mode, Provider, Resource, Type, child_pointer,
    leak, leak_str, setting,
};

use super::attribute::Level;
use super::binding::Mapping;
use super::schema::Lowering;
use super::{Context, conditions, data_source, history, resource};
use crate::overrides::{Kind, Node};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "auth", "base_url", "catalogs", "description", "environment", "errors", "examples", "graphql_path", "name", "overlay",
    "paging", "published", "rules", "settings", "source", "spec", "version",
];

type Categories = BTreeMap<(Kind, &'static str), &'static str>;

pub(super) fn lower(context: &Context) -> (&'static Provider, Categories) {
    let node = context.overrides.provider.only(&[KEYS, history::PROVIDER_KEYS]);
    let text = |key, pattern, example| {
        let text = node.required_text(key);
        if let Some(wrong) = node.get(key).filter(|_| !Check::Pattern(pattern).allows(&text.into())) {
            wrong.error(
                format!("`{text}` can't be a provider's {key}"),
                format!("write something like `{example}`"),
            );
        }
        text
    };
    let name = text("name", "^[a-z][a-z0-9]*$", "acme");
    let source = text("source", "^[a-z0-9][a-z0-9-]*/[a-z][a-z0-9]*$", "acme/acme");
    let version = text("version", r"^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$", "1.0.0");
    if let Some(paging) = node.get("paging") {
        paging.only(&[&["cursor", "limit", "next", "more"]]);
    }

    let (mut resources, mut data_sources, mut actions, mut categories) =
        (Vec::new(), Vec::new(), Vec::new(), Categories::new());
    for ((kind, short_name), node) in &context.overrides.types {
        let type_name = leak_str(format!("{name}_{short_name}"));
        categories.extend(node.prose("category").map(|category| ((*kind, type_name), category)));
        let lowering = Lowering::new(context, Some(*kind), type_name, node);
        match kind {
            Kind::Resource => resources.extend(resource::resource(lowering)),
            Kind::DataSource => data_sources.extend(data_source::lower(lowering).map(leak)),
            Kind::Action => actions.extend(resource::action(lowering).map(leak)),
        }
    }
    let resources = with_witnesses(&resources);

    let api = api(context, node);
    let mut lowering = Lowering::new(context, None, name, node);
    let mut settings = settings(context, node, &api, &resources);
    let environment = environment(node, name, &settings);
    let extra = Mapping { table: "settings", attributes: node.table("settings"), ..Mapping::none(node) };
    for setting in lowering.attributes(&[None, None, None], &extra, &Level::top(false)) {
        lowering.add(&mut settings, setting);
    }
    check_all_used(context, &resources);
    let summary = leak_str(format!("Manages {name} through its API."));
    let schema = lowering.finish(settings, Some(summary));
    let (resources, data_sources, actions) = (resources.leak(), data_sources.leak(), actions.leak());
    (
        leak(Provider { schema, source, version, environment, api, resources, data_sources, actions }),
        categories,
    )
}

/// Declarations that only types can use are mistakes if none does.
fn check_all_used(context: &Context, resources: &[&Resource]) {
    // A type that could not be lowered may be the user.
    if context.report.has_problems() {
        return;
    }
    let provider = &context.overrides.provider;
    let graphql = context.overrides.graphql.iter().flat_map(Node::entries);
    let unused = graphql.filter(|(name, _)| !context.operations.borrow().has(name));
    let catalogs =
        provider.table("catalogs").into_iter().filter(|(name, _)| !context.catalogs.borrow().contains(name));
    let paging = provider.get("paging").filter(|_| !context.operations.borrow().has_paging());
    for (name, node) in unused.chain(catalogs).chain(paging.map(|node| ("paging", node))) {
        node.error(format!("nothing uses `{name}`"), "use it, or remove it");
    }
    let names: Vec<_> = resources.iter().flat_map(|it| it.schema.attributes).map(|it| it.name).collect();
    let hints = provider.get("errors").map(|errors| errors.table("hints")).unwrap_or_default();
    for node in hints.iter().flat_map(|(_, hint)| hint.list("attributes")) {
        if let Some(name) = node.as_text().filter(|name| !names.contains(name)) {
            node.unknown("attribute", name, &names);
        }
    }
}

/// A resource with no list of its own borrows the nearest one, to tell a real 404 from a wrong base URL.
fn with_witnesses(resources: &[Resource]) -> Vec<&'static Resource> {
    let lists = resources
        .iter()
        .filter(|it| it.is_listable())
        .filter_map(|it| it.list)
        .filter(|it| it.fixed.is_empty());
    let lists: BTreeMap<_, _> =
        lists.map(|it| (it.operation.path, it.operation)).filter(|(path, _)| !path.is_empty()).collect();
    let with_witness = |resource: &Resource| {
        let path = resource.create.operation.path;
        let parent = path.match_indices('/').find_map(|(end, _)| lists.get(&path[..end]));
        let is_needed = !resource.is_listable() && !resource.is_imperative();
        leak(Resource {
            witness: parent.or(lists.values().next()).copied().filter(|_| is_needed),
            ..*resource
        })
    };
    resources.iter().map(with_witness).collect()
}

fn api(context: &Context, node: &Node) -> Api {
    let auth = match node.get("auth") {
        Some(auth) if auth.json().is_object() => {
            Auth::Header(auth.only(&[&["header"]]).required_text("header"))
        }
        Some(auth) if *auth.json() == "bearer" => Auth::Bearer,
        Some(auth) if *auth.json() == "none" => Auth::None,
        declared => context.document.auth().filter(|_| declared.is_none()).unwrap_or_else(|| {
            let help = "write `auth: bearer`, `auth: none` or `auth: { header: NAME }`";
            declared.as_ref().unwrap_or(node).error("it is unclear how the API takes its key", help);
            Auth::None
        }),
    };
    let graphql_path =
        if context.overrides.graphql.is_some() { Some(node.required_text("graphql_path")) } else { None };
    let api = Api { auth, graphql_path, ..Api::BLANK };
    let Some(errors) = node.get("errors") else { return api };
    errors.only(&[&["own", "detail", "list", "hints"]]);
    let pointer = |path: &str| {
        leak_str(path.split('.').fold(String::new(), |parent, step| child_pointer(&parent, step)))
    };
    let hint = |(name, hint): (&'static str, Node)| {
        Some(Hint {
            name,
            status: hint
                .only(&[&["status", "contains", "advice", "attributes"]])
                .require("status")?
                .as_count()?,
            contains: hint.text("contains").unwrap_or_default(),
            advice: super::prose(hint.required_text("advice")),
            attributes: hint.texts("attributes"),
        })
    };
    Api {
        own_error: errors
            .get("own")
            .map_or(Condition::ALWAYS, |own| conditions::parse(&own, &mut |_, path, _| pointer(path))),
        error_detail: errors.text("detail").map(pointer),
        error_list: errors.text("list").map(pointer),
        hints: errors.table("hints").into_iter().filter_map(hint).collect::<Vec<_>>().leak(),
        ..api
    }
}

/// The runtime's own settings, each only where it has something to do.
fn settings(context: &Context, node: &Node, api: &Api, resources: &[&Resource]) -> Vec<Attribute> {
    let any_attribute =
        |test: fn(&Attribute) -> bool| resources.iter().flat_map(|it| it.schema.attributes).any(test);
    let optional =
        |name, description| Attribute { name, description, mode: Mode::Optional, ..Attribute::BLANK };
    let api_key = Attribute {
        sensitive: true,
        ..optional(setting::API_KEY, "The API key. The environment keeps it out of plan files.")
    };
    let base_url = Attribute {
        default: node.text("base_url").or_else(|| context.document.base_url()).map(Literal::Str),
        ..optional(setting::BASE_URL, "Where the API is. Plain http is allowed only on loopback.")
    };
    let graphql_url = api.graphql_path.map(|path| {
        optional(
            setting::GRAPHQL_URL,
            leak_str(format!("Where GraphQL is. Unless it is set, `{path}` under `base_url`.")),
        )
    });
    let request_timeout = Attribute {
        default: Some(Literal::Str("2m")),
        checks: &[Check::Duration],
        ..optional(
            setting::REQUEST_TIMEOUT,
            "How long a request may wait for an answer, and how long for its turn under the rate limit.",
        )
    };
    let max_retries = Attribute {
        kind: Type::Number,
        default: Some(Literal::Int(4)),
        checks: &[Check::Whole, Check::Min(0.0)],
        ..optional(
            setting::MAX_RETRIES,
            "How often a failed request is repeated, where that is safe. Waiting out a `Retry-After` does not count.",
        )
    };
    let live_attributes = any_attribute(|it| it.live).then_some(Attribute {
        kind: Type::Bool,
        default: Some(Literal::Bool(true)),
        ..optional(setting::LIVE_ATTRIBUTES, "Whether resources read the gauges that cost a request for each object. If not, those are null and a refresh needs far fewer calls.")
    });
    let accept = any_attribute(|it| it.name == UPGRADED_FROM).then_some(Attribute {
        kind: Type::List(&Type::String),
        ..optional(
            setting::ACCEPT_UPGRADE_CHANGES,
            "The ids of just-upgraded objects that the first plan may replace or restart, or `all`.",
        )
    });
    let api_key = (api.auth != Auth::None).then_some(api_key);
    [api_key, Some(base_url), graphql_url, Some(request_timeout), Some(max_retries), live_attributes, accept]
        .into_iter()
        .flatten()
        .collect()
}

fn environment(
    node: &Node,
    provider: &str,
    settings: &[Attribute],
) -> &'static [(&'static str, &'static str)] {
    let (declared, names) =
        (node.table("environment"), settings.iter().map(|it| it.name).collect::<Vec<_>>());
    for (name, variable) in declared.iter().filter(|(name, _)| !names.contains(name)) {
        variable.unknown("setting", name, &names);
    }
    let variable = |name: &'static str| {
        let declared = declared
            .iter()
            .find(|(setting, _)| *setting == name)
            .and_then(|(_, variable)| variable.as_text());
        (name, declared.unwrap_or_else(|| leak_str(format!("{provider}_{name}").to_uppercase())))
    };
    names.iter().copied().map(variable).collect::<Vec<_>>().leak()
}
