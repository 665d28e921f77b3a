//! Every settable attribute goes through unset, set, changed and removed, and the server is checked each time.

use std::collections::BTreeMap;

use generated::PROVIDER;
use runpod_sandbox::Kind;
use serde_json::{Value, json};
use tfsmith_harness::{Action, Feature, Plan};
use tfsmith_runtime::model::{Attribute, Mode, TIMEOUTS};

use crate::hcl::{resource, table};
use crate::world::World;

const CASES: &str = include_str!("attributes.txt");
const STAGES: [&str; 4] = ["unset", "set", "changed", "removed"];

struct Case {
    kind: &'static str,
    attribute: &'static Attribute,
    /// The resource that this case has to itself.
    name: String,
    /// What it is set to, and then changed to. A required one that can't go back has a third value.
    values: Vec<Value>,
    replaces: bool,
    /// Where the server keeps it, and what is there at each stage. `None` if it is never sent.
    server: Option<(&'static str, Vec<Value>)>,
    context: &'static str,
}

#[test]
fn every_settable_attribute_has_a_case() {
    fn require(declared: &[Attribute], path: &str, pairs: &[[&Value; 2]], missing: &mut Vec<String>) {
        for member in declared.iter().filter(|member| member.is_settable()) {
            let path = format!("{path}.{}", member.name);
            let pairs: Vec<_> =
                pairs.iter().map(|pair| pair.map(|it| &it.get(0).unwrap_or(it)[member.name])).collect();
            if !pairs.iter().any(|[set, changed]| !set.is_null() && !changed.is_null()) {
                missing.push(path.clone());
            }
            require(member.kind.members(), &path, &pairs, missing);
        }
    }
    let (cases, mut missing) = (cases(), Vec::new());
    for resource in PROVIDER.resources {
        let own = cases.iter().filter(|case| resource.schema.name == format!("runpod_{}", case.kind));
        let arguments: Vec<_> = own.map(|case| [1, 2].map(|stage| case.arguments(stage))).collect();
        let pairs: Vec<_> = arguments.iter().map(<[Value; 2]>::each_ref).collect();
        require(resource.schema.attributes, resource.schema.name, &pairs, &mut missing);
    }
    assert_eq!(missing, Vec::<String>::new());
}

#[test]
fn every_attribute_reaches_the_server_and_leaves_it() {
    let world = World::organization().needing_graphql();
    seed(&world);
    let mut cases = cases();
    if !world.cli().supports(Feature::WriteOnly) {
        let refusals = world.config(config(&cases, 1)).try_validate().errors();
        for case in cases.extract_if(.., |case| case.attribute.mode == Mode::WriteOnly) {
            let refusal = refusals.iter().find(|it| it.address == Some(case.address()));
            assert!(refusal.is_some_and(|it| it.mentions("1.11")), "{}: {refusals:?}", case.address());
        }
    }

    let mut faults = Vec::new();
    for (stage, stage_name) in STAGES.into_iter().enumerate() {
        let plan = world.config(config(&cases, stage)).plan();
        let (actions, stuck) = (plan.actions(), stuck(&plan));
        let requests = world.requests(|| plan.apply());
        let state = world.state();
        for case in &cases {
            let address = case.address();
            let attributes = state.resource(&address);
            let mut check = |what: &str, found: Value, expected: Value| {
                if found != expected {
                    faults.push(format!("{address}, {stage_name}: {what} is {found}, not {expected}"));
                }
            };
            let is_removal = stage == 3 && !case.is_in_context();
            let replaces = case.replaces && stage > 0 && !is_removal;
            check("replaced", json!(actions.get(&address) == Some(&Action::Replace)), json!(replaces));
            if let Some((pointer, expected)) = &case.server {
                let found = world.stored(&address, attributes).pointer(pointer).cloned().unwrap_or_default();
                check(pointer, found, expected[stage].clone());
                let stays = is_removal && expected[3] == expected[2] && case.attribute.is_computed();
                // Nothing is left in effect by an argument that only spelled out the default.
                let stays =
                    stays && case.attribute.default.is_none_or(|it| json!(it.value()) != case.values[1]);
                check("warned of", json!(stuck.contains(&address)), json!(stays));
            } else if stage > 0 {
                let id = attributes["id"].as_str().unwrap();
                let names_it = |text: &str| text.split(['/', '"']).skip(3).any(|word| word == id);
                let mut writes = requests.iter().filter(|it| it.write);
                let is_written = writes.any(|it| names_it(&it.path) || names_it(&it.body.to_string()));
                check("written", json!(is_written), json!(false));
                let given = case.arguments(stage)[case.attribute.name].clone();
                if !given.is_null() {
                    check("state", attributes[case.attribute.name].clone(), given);
                }
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        world.plan().assert_empty();
    }
}

/// The resources on which, by the plan's warnings, a removed argument stays in effect.
fn stuck(plan: &Plan) -> Vec<String> {
    plan.warnings()
        .into_iter()
        .filter(|it| it.mentions("stays in effect"))
        .filter_map(|it| it.address)
        .collect()
}

fn seed(world: &World) {
    world.seed(Kind::NetworkVolume, &["vol1", "vol2", "vol3", "vol4", "vol5"]);
    world.seed(Kind::GlobalVolume, &["global1", "global2"]);
    world.seed(Kind::Registry, &["reg1", "reg2"]);
    world.seed(Kind::CostCenter, &["cc1", "cc2", "cc3"]);
    world.seed(Kind::Pod, &["pod1", "pod2", "pod3", "pod4", "pod5", "pod6", "pod7", "pod8"]);
    world.seed(Kind::Group, &["group1", "group2", "group3"]);
    world.seed(
        Kind::Member,
        &["user1", "user2", "user3", "user4", "user5", "user6", "user7", "user8", "user9"],
    );
    // An attachment's type can change alone only between objects that share an id.
    [Kind::Pod, Kind::Cluster, Kind::NetworkVolume].into_iter().for_each(|kind| world.seed(kind, &["twin"]));
    for number in 1..=2 {
        let image = format!("template:{number}");
        world.seed_with(Kind::Template, &format!("tpl{number}"), json!({"image": image}));
        let serverless = json!({"serverless": true, "disk": number * 11});
        world.seed_with(Kind::Template, &format!("worker{number}"), serverless);
    }
}

fn cases() -> Vec<Case> {
    let list = |text: &str| serde_json::from_str(&format!("[{text}]")).unwrap_or_else(|_| panic!("{text}"));
    let declared = |kind: &str| PROVIDER.resource(&format!("runpod_{kind}")).unwrap();
    let mut cases = Vec::new();
    for (row, [target, values, effect, pointer, expected, context]) in table(CASES).into_iter().enumerate() {
        let (kind, attribute) = target.split_once('.').unwrap();
        let is_shared = declared(kind).is_singleton();
        cases.push(Case {
            kind,
            attribute: declared(kind).schema.attribute(attribute).unwrap_or_else(|| panic!("no {target}")),
            name: if is_shared { "only".to_owned() } else { format!("{attribute}_{row}") },
            values: list(values),
            replaces: effect == "replace",
            server: (effect != "local").then(|| (pointer, list(expected))),
            context,
        });
    }
    for resource in PROVIDER.resources {
        let Some(attribute) = resource.schema.attribute(TIMEOUTS) else { continue };
        let all = |limit: &str| attribute.kind.members().iter().map(|it| (it.name, limit)).collect();
        let kind = &resource.schema.name["runpod_".len()..];
        let context = if kind == "pod_action" { r#"pod_id = "pod7"; action = "stop""# } else { "" };
        let (name, values) = (TIMEOUTS.to_owned(), vec![all("2m"), all("1h")]);
        cases.push(Case { kind, attribute, name, values, replaces: false, server: None, context });
    }
    cases
}

fn config(cases: &[Case], stage: usize) -> String {
    let mut resources = BTreeMap::<_, String>::new();
    for case in cases {
        let body = resources.entry((case.kind, &case.name)).or_default();
        *body += &format!("{};", case.context);
        for (name, value) in case.arguments(stage).as_object().unwrap() {
            *body += &format!("{name} = {value};");
        }
    }
    resources.iter().map(|((kind, name), body)| resource(kind, name, body)).collect()
}

impl Case {
    fn address(&self) -> String {
        format!("runpod_{}.{}", self.kind, self.name)
    }

    /// Whether the resource can't do without it, so that "unset" and "removed" both mean a third value.
    fn is_in_context(&self) -> bool {
        let least = resource(self.kind, &self.name, self.context);
        least
            .lines()
            .filter_map(|line| line.trim().split_once(" = "))
            .any(|(name, value)| name == self.attribute.name && value != "null")
    }

    fn arguments(&self, stage: usize) -> Value {
        let mut arguments = json!({});
        if let Some(value) = stage.checked_sub(1).and_then(|index| self.values.get(index)) {
            arguments[self.attribute.name] = value.clone();
        }
        if self.attribute.mode == Mode::WriteOnly && (matches!(stage, 1 | 2) || self.is_in_context()) {
            arguments[format!("{}_version", self.attribute.name)] = stage.into();
        }
        arguments
    }
}
