//! Seeded properties: values survive the wire, and any series of configurations plans and applies
//! within Terraform's consistency rules, reaches the API, and then plans nothing.

use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::Method as Verb;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};
use tfsmith_model::*;

use crate::Extensions;
use crate::behaviour::fixture::field;
use crate::engine::plan::Proposal;
use crate::engine::{Apply, Behaviours, Private, apply, plan, refresh};
use crate::http::Stop;
use crate::plugin::wire;
use crate::session::Session;

const PART: Type =
    Type::Object(&[field!("code" in "", mode: Mode::Required), field!("weight" in "", kind: Type::Number)]);
const STRINGS: Type = Type::List(&Type::String);
const ATTRIBUTES: &[Attribute] = &[
    field!("color" in "/body", default: Some(Literal::Str("grey")), on_removal: OnRemoval::Reset(Literal::Str("grey"))),
    field!("hub" in "/body", kind: PART, on_removal: OnRemoval::Keep),
    field!("id" in "", mode: Mode::Computed, create: &[], update: &[]),
    field!("labels" in "/body", kind: Type::Map(&Type::String), update_style: UpdateStyle::Merge, on_removal: OnRemoval::Reset(Literal::Map(&[]))),
    field!("marks" in "/body", kind: STRINGS, unordered: true, on_removal: OnRemoval::Reset(Literal::List(&[]))),
    field!("note" in "/body", trimmed: true, null_if_empty: true, on_removal: OnRemoval::Reset(Literal::Str(""))),
    field!("parts" in "/body", kind: Type::List(&PART), on_removal: OnRemoval::Reset(Literal::List(&[]))),
    field!("pin" in "/body", source: Source::Configuration, on_removal: OnRemoval::Keep),
    field!("ratio" in "/body", kind: Type::Number, on_removal: OnRemoval::Keep),
    field!("revision" in "", kind: Type::Number, mode: Mode::Computed, create: &[], update: &[], freshness: Freshness::Volatile),
    field!("shiny" in "/body", kind: Type::Bool, on_removal: OnRemoval::Reset(Literal::Null)),
];

const fn call(operation: &'static Operation) -> Call {
    Call { operation, keys: &[("id", "id")], ..Call::BLANK }
}

static GEAR: Resource = Resource {
    schema: Schema { name: "acme_gear", attributes: ATTRIBUTES, ..Schema::BLANK },
    keys: &["id"],
    create: Call {
        operation: &Operation { method: Method::Post, path: "/gears", ..Operation::BLANK },
        ..Call::BLANK
    },
    read: Some(call(&Operation { path: "/gears/{id}", ..Operation::BLANK })),
    update: Some(call(&Operation { method: Method::Patch, path: "/gears/{id}", ..Operation::BLANK })),
    ..Resource::BLANK
};

static PROVIDER: Provider = Provider {
    schema: Schema {
        attributes: &[
            Attribute { name: setting::BASE_URL, ..Attribute::BLANK },
            Attribute {
                name: setting::REQUEST_TIMEOUT,
                default: Some(Literal::Str("1m")),
                ..Attribute::BLANK
            },
        ],
        ..Schema::BLANK
    },
    source: "acme/acme",
    version: "1.0.0",
    environment: &[],
    api: Api::BLANK,
    resources: &[&GEAR],
    data_sources: &[],
    actions: &[],
    ephemeral_resources: &[],
};

/// An API for one gear, which adds defaults and a label of its own, and sorts a list.
async fn api(State(stored): State<Arc<Mutex<Json>>>, verb: Verb, body: String) -> String {
    let gear = &mut *stored.lock().unwrap();
    if verb != Verb::GET {
        let fields: serde_json::Map<_, _> = serde_json::from_str(&body).unwrap_or_default();
        if verb == Verb::POST {
            *gear = json!({ "id": "g/1", "revision": 0, "color": "grey", "marks": [], "parts": [] });
        }
        gear.as_object_mut().unwrap().extend(fields);
        if verb == Verb::POST {
            gear["labels"]["injected"] = json!("by the API");
        }
        gear["revision"] = json!(gear["revision"].as_i64().unwrap() + 1);
        gear["marks"].as_array_mut().unwrap().sort_by_key(Json::to_string);
        for part in gear["parts"].as_array_mut().unwrap() {
            part.as_object_mut().unwrap().entry("weight").or_insert(json!(1));
        }
    }
    gear.to_string()
}

fn number() -> impl Strategy<Value = Value> {
    let decimal = (0..1000, 1..1000).prop_map(|(whole, part)| Number::Decimal(format!("{whole}.{part}1")));
    let float = (-64i32..64).prop_map(|eighths| Number::Float(f64::from(eighths) / 8.0));
    prop_oneof![any::<i64>().prop_map(Number::Int), float, decimal].prop_map(Value::Number)
}

/// A configured value. `strings` is a pattern, and `special` what may stand in for any part of it.
fn value(kind: Type, strings: &'static str, special: &'static [Value]) -> BoxedStrategy<Value> {
    let inner = |kind| value(kind, strings, special);
    let plain = match kind {
        Type::String | Type::Json => strings.prop_map(Value::from).boxed(),
        Type::Number => number().boxed(),
        Type::Bool => any::<bool>().prop_map(Value::from).boxed(),
        Type::List(element) | Type::Set(element) => vec(inner(*element), 0..3).prop_map(Value::List).boxed(),
        Type::Map(element) => btree_map(strings, inner(*element), 0..3).prop_map(Value::Map).boxed(),
        Type::Object(members) => {
            let member = |member: &'static Attribute| match member.mode {
                Mode::Computed => Just(Value::Null).boxed(),
                Mode::Required => inner(member.kind),
                _ => prop_oneof![Just(Value::Null), inner(member.kind)].boxed(),
            };
            let values: Vec<_> = members.iter().map(member).collect();
            values.prop_map(|values| members.iter().map(|it| it.name).zip(values).collect()).boxed()
        }
    };
    if special.is_empty() {
        plain
    } else {
        prop_oneof![4 => plain, 1 => prop::sample::select(special)].boxed()
    }
}

/// Terraform's rule for a plan: what is configured is planned as it is, or as the prior value.
fn is_valid_plan(declared: &[Attribute], config: &Value, prior: &Value, planned: &Value) -> bool {
    declared.iter().all(|it| {
        let (config, prior, planned) = (&config[it.name], &prior[it.name], &planned[it.name]);
        let is_valid = |(config, planned)| is_valid_plan(it.kind.members(), config, &Value::Null, planned);
        match it.kind {
            _ if planned == config || config.is_null() && it.is_computed() => true,
            _ if planned == prior && !prior.is_null() && !config.is_null() => true,
            Type::Object(_) => is_valid((config, planned)),
            Type::List(Type::Object(_)) => {
                config.items().len() == planned.items().len()
                    && config.items().iter().zip(planned.items()).all(is_valid)
            }
            _ => false,
        }
    })
}

/// Terraform's rule for an apply: every known planned value comes back the same.
fn fulfils(applied: &Value, planned: &Value) -> bool {
    match (applied, planned) {
        (_, Value::Unknown) => applied.is_known(),
        (Value::List(a), Value::List(p)) => a.len() == p.len() && a.iter().zip(p).all(|(a, p)| fulfils(a, p)),
        (Value::Map(a), Value::Map(p)) => {
            a.keys().eq(p.keys()) && a.values().zip(p.values()).all(|(a, p)| fulfils(a, p))
        }
        _ => applied == planned,
    }
}

async fn apply_in_turn(configs: &[Value]) {
    let stored = Arc::new(Mutex::new(Json::Null));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let settings =
        Value::from_iter([(setting::BASE_URL, format!("http://{}", listener.local_addr().unwrap()).into())]);
    tokio::spawn(
        axum::serve(listener, axum::Router::new().fallback(api).with_state(stored.clone())).into_future(),
    );
    let session = Arc::new(
        Session::new(&PROVIDER, &settings, Behaviours(Vec::new()).signer(), Stop::default()).unwrap(),
    );

    let chain = Behaviours::from(Extensions::default()).of(&GEAR);
    let (mut state, mut private) = (Value::Null, Private::default());
    for config in configs {
        let plan = plan::plan(
            &chain,
            &session,
            &GEAR,
            Proposal { prior: &state, config: config.clone(), private: private.clone(), is_as_written: true },
        )
        .await;
        let planned = plan.state;
        assert!(is_valid_plan(ATTRIBUTES, config, &state, &planned), "planned {planned:?} from {state}");
        if planned != state {
            let mut applied =
                Apply::new(session.clone(), &GEAR, state, planned.clone(), config.clone(), plan.private);
            apply::run(&chain, &mut applied).await;
            assert_eq!(applied.diagnostics, []);
            assert!(fulfils(&applied.state, &planned), "applied {} for {planned:?}", applied.state);
            (state, private) = (applied.state, applied.private);
        }
        state =
            refresh::refresh(&chain, &session, &GEAR, &state, &mut private, &mut Vec::new()).await.unwrap();
        assert_eq!(
            plan::plan(
                &chain,
                &session,
                &GEAR,
                Proposal {
                    prior: &state,
                    config: config.clone(),
                    private: private.clone(),
                    is_as_written: true
                }
            )
            .await
            .state,
            state,
            "the second plan"
        );

        let gear = Value::from(stored.lock().unwrap().clone());
        for name in ["color", "pin", "ratio", "shiny"].into_iter().filter(|name| !config[name].is_empty()) {
            assert_eq!(gear[name], config[name], "{name}");
        }
        let mut labels = config["labels"].entries().clone();
        labels.insert("injected".to_owned(), "by the API".into());
        assert_eq!(gear["labels"].entries(), &labels);
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn values_survive_the_wire(object in value(Type::Object(ATTRIBUTES), ".{0,40}", &[Value::Null, Value::Unknown])) {
        let object = if object.is_unknown() { Value::Null } else { object };
        let decoded = wire::decode(&wire::encode(&object, ATTRIBUTES), ATTRIBUTES).unwrap();
        // The debug form also shows that each number kept its spelling.
        prop_assert_eq!(format!("{decoded:?}"), format!("{object:?}"));
    }

    #[test]
    fn known_values_survive_json(object in value(Type::Object(ATTRIBUTES), ".{0,40}", &[Value::Null])) {
        prop_assert_eq!(serde_json::from_str::<Value>(&object.to_string()).unwrap(), object);
    }

    #[test]
    fn no_bytes_panic_the_decoder(bytes in vec(any::<u8>(), 1..64)) {
        let decoded = wire::decode(&bytes, ATTRIBUTES);
        prop_assert!(decoded.is_err() || matches!(decoded, Ok(Value::Null | Value::Unknown | Value::Map(_))));
    }

    #[test]
    fn plans_and_applies_are_consistent_and_converge(configs in vec(value(Type::Object(ATTRIBUTES), "[ab]? ?", &[]), 1..6)) {
        crate::executor().unwrap().block_on(apply_in_turn(&configs));
    }
}
