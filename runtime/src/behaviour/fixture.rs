//! A small resource for the behaviours' unit tests, which take it through the real pipelines with no API.

use std::sync::Arc;

use serde_json::Value as Json;
use tfsmith_model::*;

use super::Extensions;
use crate::engine::plan::{self, Planned, Proposal};
use crate::engine::{
    Apply, Behaviour, Behaviours, Comparison, Occasion, Private, Reading, Step, intent, observe,
};
use crate::http::Stop;
use crate::session::Session;

/// An optional argument that is the field of the same name in every request and answer.
macro_rules! field {
    ($name:literal in $parent:literal $(, $key:ident: $value:expr)*) => {
        Attribute {
            $($key: $value,)*
            ..Attribute {
                name: $name,
                mode: Mode::OptionalComputed,
                source: Source::Api(&[concat!("/", $name)]),
                create: &[Target { at: concat!($parent, "/", $name), ..Target::BLANK }],
                update: &[Target { at: concat!($parent, "/", $name), ..Target::BLANK }],
                freshness: Freshness::Stable,
                ..Attribute::BLANK
            }
        }
    };
}
pub(crate) use field;

const LABELS: Type = Type::Map(&Type::String);
const ATTRIBUTES: &[Attribute] = &[
    field!("color" in "/body", default: Some(Literal::Str("grey")), on_removal: OnRemoval::Reset(Literal::Str("grey"))),
    Attribute { name: DELETION_PROTECTION, kind: Type::Bool, mode: Mode::Optional, ..Attribute::BLANK },
    field!("id" in "", mode: Mode::Computed, create: &[], update: &[]),
    field!("labels" in "/body", kind: LABELS, update_style: UpdateStyle::Merge, has_write_only: true, on_removal: OnRemoval::Reset(Literal::Map(&[]))),
    Attribute { name: "labels_wo", kind: LABELS, mode: Mode::WriteOnly, ..Attribute::BLANK },
    Attribute { name: "labels_wo_version", kind: Type::Number, mode: Mode::Optional, ..Attribute::BLANK },
    field!("locked" in "/body", kind: Type::Bool, lock: true),
    field!("metal" in "/body", update: &[], on_change: OnChange::Replace),
    field!("metal_in_use" in "", mode: Mode::Computed, create: &[], update: &[], source: Source::Api(&["/metal"])),
    field!("mould" in "/body", mode: Mode::Optional, source: Source::Configuration, update: &[], on_change: OnChange::Replace),
    Attribute {
        name: "other_metals",
        kind: Type::List(&Type::String),
        mode: Mode::Optional,
        ..Attribute::BLANK
    },
    field!("pin" in "/body", mode: Mode::Optional, source: Source::Configuration),
    Attribute { name: "power", mode: Mode::Optional, ..Attribute::BLANK },
    field!("ratio" in "/body", kind: Type::Number, grow_only: true, on_removal: OnRemoval::Keep),
    field!("serial" in "", mode: Mode::Computed, create: &[], update: &[], shown_once: Some("/serial")),
    field!("shade" in "", mode: Mode::Computed, create: &[], update: &[], repeats: Some("color")),
    field!("size" in "/body", kind: Type::Number, default: Some(Literal::Int(1)), costly: true, disruptive: true),
    field!("wear" in "", kind: Type::Number, mode: Mode::Computed, create: &[], update: &[], gauge: true),
];

const ONE_LOOK: Rule = Rule {
    broken_when: Condition::All(&[
        Condition::Is("/color", Check::OneOf(&[Literal::Str("gold")])),
        Condition::Present("/ratio"),
    ]),
    at: "/color",
    message: "A golden gear has no ratio.",
    stored: true,
    ..Rule::BLANK
};

const SWITCH_OFF: Transition = Transition {
    to: Literal::Str("off"),
    from: &[Literal::Str("on")],
    data_loss: Some("It stops turning."),
    ..Transition::BLANK
};

static GEAR: Resource = Resource {
    schema: Schema { name: "acme_gear", attributes: ATTRIBUTES, rules: &[ONE_LOOK], ..Schema::BLANK },
    is_protectable: true,
    fallback: Some(Fallback {
        attribute: "metal",
        alternatives: "other_metals",
        outcome: "metal_in_use",
        ..Fallback::BLANK
    }),
    run_state: Some(RunState { attribute: "power", status: "/status", transitions: &[SWITCH_OFF] }),
    keys: &["id"],
    gauges_renewed_by: Some("size"),
    read: Some(Call { keys: &[("id", "id")], ..Call::BLANK }),
    data_loss: Some((Condition::ALWAYS, "Its wear is forgotten.")),
    disruption: Some("That stops it."),
    ..Resource::BLANK
};

/// Its URL stays unknown, so no request can leave.
static PROVIDER: Provider = Provider {
    schema: Schema {
        attributes: &[Attribute { name: setting::BASE_URL, ..Attribute::BLANK }],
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

/// One gear's state and private state.
pub struct Case {
    pub state: Value,
    pub private: Private,
    session: Arc<Session>,
    chain: Vec<&'static dyn Behaviour>,
}

impl Case {
    fn new(private: Private) -> Self {
        let settings = Value::from_iter([(setting::BASE_URL, Value::Unknown)]);
        let session = Arc::new(
            Session::new(&PROVIDER, &settings, Behaviours(Vec::new()).signer(), Stop::default()).unwrap(),
        );
        let chain = Behaviours::from(Extensions::default()).of(&GEAR);
        Self { state: Value::from_iter([("id", "a".into())]), private, session, chain }
    }

    pub fn imported(object: Json) -> Self {
        let mut case = Self::new(Private::of_import());
        case.refresh(object);
        case
    }

    /// A gear that was made from `config`, and that the API shows as `object`.
    pub fn applied(config: Json, object: Json) -> Self {
        let (mut case, config) = (Self::new(Private::default()), Value::from(config));
        let planned = intent::creation(&GEAR, &config).state;
        let apply = Apply::new(case.session.clone(), &GEAR, Value::Null, planned, config, Private::default());
        case.private = observe::applied(&case.chain, &apply);
        case.state = apply.planned;
        case.read(Occasion::Apply, object);
        case
    }

    pub fn refresh(&mut self, object: Json) {
        self.recall();
        self.read(Occasion::Refresh, object);
    }

    fn read(&mut self, occasion: Occasion, object: Json) {
        let mut object = Value::from(object);
        object.set("id", "a");
        let reading = Reading::new(&self.session, &GEAR, occasion, object, &self.state, &mut self.private);
        self.state = crate::executor().unwrap().block_on(observe::complete_state(
            &self.chain,
            reading,
            &mut Vec::new(),
        ));
    }

    fn recall(&mut self) {
        self.chain.iter().for_each(|behaviour| behaviour.recall(&GEAR, &self.state, &mut self.private));
    }

    /// What `config` asks of one attribute.
    pub fn step(&mut self, name: &str, config: Json) -> Option<Step> {
        self.recall();
        let comparison = Comparison {
            resource: &GEAR,
            prior: &self.state,
            config: &config.into(),
            private: &self.private,
        };
        intent::decide(&self.chain, &comparison, GEAR.schema.attribute(name).unwrap()).step
    }

    /// The details of the errors that the plan of `config` gives.
    pub fn errors(&mut self, config: Json) -> Vec<String> {
        let errors = self.plan(config).diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error);
        errors.map(|error| error.detail).collect()
    }

    pub fn plan(&mut self, config: Json) -> Planned {
        self.recall();
        let proposal = Proposal {
            prior: &self.state,
            config: config.into(),
            private: self.private.clone(),
            is_as_written: true,
        };
        crate::executor().unwrap().block_on(plan::plan(&self.chain, &self.session, &GEAR, proposal))
    }
}
