//! After the rewrite, an expression has the value that it had under 1.x, or `migrate` lists its line.
//!
//! Terraform evaluates both sides. For the old values, each resource is replaced by a local that holds what
//! 1.x reported for it: its arguments as they were written.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use runpod_sandbox::Kind;
use serde_json::json;

use super::properties::runner;
use super::{OLD_PIN, migrate, migrate_and_init, setting};

const CASES: usize = 400;

/// A resource's name, its `count` or `for_each`, and its arguments.
type Resource = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

struct Type {
    name: &'static str,
    required: &'static str,
    /// The attributes to read, each with what it read as when unset.
    attributes: &'static [(&'static str, &'static str)],
    resources: [Resource; 5],
}

const NO_TEXT: &str = "tostring(null)";
const ON_DISK: &[(&str, &str)] = &[
    ("image_name", r#""a:1""#),
    ("ports", r#""80/http,22/tcp""#),
    ("env", r#"["A=1", "B=x=y"]"#),
    ("volume_in_gb", "30"),
    ("volume_mount_path", r#""/data""#),
];
const ON_NETWORK: &[(&str, &str)] = &[
    ("image_name", "var.image"),
    ("ports", r#""8000/http""#),
    ("env", r#"["A=${var.image}"]"#),
    ("network_volume_id", r#""vol1""#),
    ("volume_mount_path", r#""/net""#),
];
/// What conversions lose: spaces, order, and a blank that meant unset.
const UNTIDY: &[(&str, &str)] = &[
    ("image_name", r#""b:2""#),
    ("ports", r#""80/http, 22/tcp""#),
    ("env", r#"["B=1", "A=2"]"#),
    ("network_volume_id", "var.no_volume"),
    ("volume_in_gb", "0"),
];
const FAST: &[(&str, &str)] =
    &[("flashboot", "true"), ("execution_timeout_ms", "5000"), ("network_volume_id", r#""vol1""#)];
const SLOW: &[(&str, &str)] =
    &[("flashboot", "!var.on"), ("execution_timeout_ms", "9000"), ("network_volume_id", r#""""#)];

const fn resources(arguments: [&'static [(&'static str, &'static str)]; 5]) -> [Resource; 5] {
    [
        ("single", "", arguments[0]),
        ("none", "count = 0", arguments[1]),
        ("one", "count = 1", arguments[2]),
        ("many", "count = 2", arguments[3]),
        ("keyed", r#"for_each = toset(["a"])"#, arguments[4]),
    ]
}

static TYPES: [Type; 2] = [
    Type {
        name: "runpod_pod",
        required: "name = \"a\"\ngpu_type_id = \"NVIDIA A40\"",
        attributes: &[
            ("image_name", NO_TEXT),
            ("ports", NO_TEXT),
            ("env", "null"),
            ("volume_in_gb", "0"),
            ("volume_mount_path", NO_TEXT),
            ("network_volume_id", NO_TEXT),
        ],
        resources: resources([UNTIDY, ON_DISK, ON_NETWORK, ON_DISK, ON_NETWORK]),
    },
    Type {
        name: "runpod_endpoint",
        required: "name = \"a\"\ntemplate_id = \"runpod-vllm\"\ngpu_type_ids = [\"NVIDIA A40\"]",
        attributes: &[
            ("flashboot", "null"),
            ("execution_timeout_ms", "null"),
            ("network_volume_id", r#""""#),
        ],
        resources: resources([SLOW, FAST, SLOW, FAST, SLOW]),
    },
];

const VARIABLES: &str = r#"
variable "on" { default = true }
variable "image" { default = "c:3" }
variable "no_volume" { default = "" }
"#;

impl Type {
    fn as_resources(&self) -> String {
        let block = |(name, repetition, arguments): &Resource| {
            let arguments: String =
                arguments.iter().map(|(name, value)| format!("{name} = {value}\n")).collect();
            format!(
                "resource \"{}\" \"{name}\" {{\n{repetition}\n{}\n{arguments}}}\n",
                self.name, self.required
            )
        };
        self.resources.iter().map(block).collect()
    }

    fn as_locals(&self) -> String {
        let local = |(name, repetition, arguments): &Resource| {
            let entries = self.attributes.iter().map(|(attribute, unset)| {
                let value =
                    arguments.iter().find(|(name, _)| name == attribute).map_or(unset, |(_, value)| value);
                let typed =
                    if value.starts_with('[') { format!("tolist({value})") } else { (*value).to_owned() };
                format!("{attribute} = {typed}")
            });
            let object = format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "));
            let value = match repetition.split_once(" = ") {
                Some(("count", count)) => format!("[for index in range({count}) : {object}]"),
                Some((_, keys)) => format!("{{ for key in {keys} : key => {object} }}"),
                None => object,
            };
            format!("{name} = {value}\n")
        };
        format!(
            "locals {{\n{} = {{\n{}}}\n}}\n",
            self.name,
            self.resources.iter().map(local).collect::<String>()
        )
    }

    /// What passes its objects on, in the root and out of the module. `@` stands for the type.
    fn carriers(&self) -> String {
        let outputs = ["single", "none", "many"]
            .map(|name| format!("output \"%_{name}\" {{\n  value = @.{name}\n  sensitive = true\n}}\n"));
        let locals =
            "locals {\n  %_or_null = try(@.none[0], null)\n  %_named = { first = @.many[0], port = 80 }\n}\n";
        self.fill(&(outputs.concat() + locals))
    }

    fn fill(&self, text: &str) -> String {
        text.replace('@', self.name).replace('%', &self.name["runpod_".len()..])
    }
}

fn objects() -> impl Strategy<Value = String> {
    let simple = select(
        &[
            "@.single",
            "@.none[0]",
            "@.one[0]",
            "@.many[1]",
            "@.many[2]",
            "@.keyed[\"a\"]",
            "@.keyed[\"b\"]",
            "one(@.none)",
            "one(@.one)",
            "local.%_or_null",
            "local.%_named.first",
            "module.one.%_single",
            "module.one.%_none[0]",
            "module.one.%_many[0]",
            "module.none[0].%_single",
        ][..],
    )
    .prop_map(str::to_owned);
    let forms = select(
        &["A", "A", "A", "try(A, B)", "(var.on ? A : B)", "try(A, { ATTRIBUTE = 5 })", "try(A, {})"][..],
    );
    (forms, simple.clone(), simple)
        .prop_map(|(form, a, b)| form.replace("ATTRIBUTE", "§").replace('A', &a).replace('B', &b))
}

/// Two expressions that read the attribute `§`, both from one object or both from several.
fn reads() -> impl Strategy<Value = (String, String)> {
    let lists = select(
        &[
            "@.none",
            "@.one",
            "@.many",
            "values(@.keyed)",
            "concat(@.none, @.many)",
            "module.one.%_many",
            "module.none[*].%_single",
        ][..],
    );
    let forms = select(
        &[
            "(L)[*].§",
            "L[*].§[0]",
            "one((L)[*].§)",
            "[for it in L : it.§]",
            "{ for key, it in L : key => it.§ }",
        ][..],
    );
    let one = objects().prop_map(|object| format!("{object}.§")).boxed();
    let many = (lists, forms).prop_map(|(list, form)| form.replace('L', list)).boxed();
    prop_oneof![2 => (one.clone(), one), 1 => (many.clone(), many)]
}

fn expressions() -> impl Strategy<Value = String> {
    let forms = select(
        &[
            "X",
            "try(X, 50)",
            "try(X, Y)",
            "can(X)",
            "coalesce(X, Y)",
            "var.on ? X : null",
            "X == null ? \"unset\" : \"set\"",
            "\"<${jsonencode(X)}>\"",
        ][..],
    );
    (0..TYPES.len(), any::<prop::sample::Index>(), forms, reads()).prop_map(
        |(kind, attribute, form, (x, y))| {
            let kind = &TYPES[kind];
            kind.fill(&form.replace('X', &x).replace('Y', &y).replace('§', attribute.get(kind.attributes).0))
        },
    )
}

#[test]
fn every_expression_keeps_its_value_or_is_listed() {
    let mut runner = runner();
    let cases: Vec<_> = (0..CASES).map(|_| expressions().new_tree(&mut runner).unwrap().current()).collect();
    // Case N stands on line N + 1.
    let outputs = cases.iter().enumerate().map(|(index, case)| {
        format!(
            "output \"o{index}\" {{ value = nonsensitive(sensitive(jsonencode(try({case}, \"fails\")))) }}\n"
        )
    });
    let outputs: String = outputs.collect();
    let carriers: String = TYPES.iter().map(Type::carriers).collect();
    let root_carriers: String = TYPES
        .iter()
        .map(|kind| format!("locals{}", kind.carriers().rsplit_once("locals").unwrap().1))
        .collect();
    let calls =
        "module \"one\" {\n  source = \"./m\"\n}\nmodule \"none\" {\n  source = \"./m\"\n  count = 0\n}\n";
    let write = |project: &tfsmith_harness::Project, pin: &str, blocks: String, refer: fn(&str) -> String| {
        project.write("versions.tf", pin).write("m/versions.tf", pin).write("outputs.tf", refer(&outputs));
        project.write("m/main.tf", format!("{VARIABLES}{blocks}{}", refer(&carriers)));
        project.config(format!("{VARIABLES}{blocks}{}{calls}", refer(&root_carriers)));
    };

    let (_unused, old) = setting();
    write(&old, "", TYPES.iter().map(Type::as_locals).collect(), |text| {
        text.replace("runpod_", "local.runpod_")
    });
    old.run(&["init"]).success();
    old.apply();

    let (sandbox, new) = setting();
    sandbox.seed(Kind::NetworkVolume, "vol1", json!({ "name": "v", "size": 50, "dataCenter": "EU-RO-1" }));
    write(&new, OLD_PIN, TYPES.iter().map(Type::as_resources).collect(), str::to_owned);
    let report = migrate(&new, &["--write"]).text();
    new.run(&["init"]).success();
    new.apply();

    let (old, new, rewritten) = (old.state(), new.state(), new.read("outputs.tf"));
    let compared: Vec<_> =
        (0..CASES).filter(|index| !report.contains(&format!("outputs.tf:{}:", index + 1))).collect();
    let value = |state: &tfsmith_harness::State, index| state.output(&format!("o{index}")).clone();
    for &index in &compared {
        let after = rewritten.split("output ").nth(index + 1).unwrap();
        assert_eq!(value(&new, index), value(&old, index), "{}\nbecame {after}", cases[index]);
    }
    let failing = compared.iter().filter(|index| value(&old, **index) == "\"fails\"").count();
    assert!(compared.len() > CASES * 3 / 4, "only {} were not listed: {report}", compared.len());
    assert!((CASES / 10..CASES / 2).contains(&failing), "{failing} fail under 1.x");
}

#[test]
fn a_mount_path_keeps_its_value_when_the_size_turns_out_to_be_zero() {
    let (_sandbox, project) = setting();
    let pod = |name: &str, more: &str| {
        format!(
            "resource \"runpod_pod\" \"{name}\" {{\n{}\nimage_name = \"a:1\"\nvolume_in_gb = var.gb\n{more}\n}}\n",
            TYPES[0].required
        )
    };
    let variables = "variable \"gb\" { default = 0 }\nvariable \"path\" { default = \"/models\" }\n";
    project.config(
        pod("a", "volume_mount_path = \"/data\"") + &pod("b", "volume_mount_path = var.path") + variables,
    );
    project.write(
        "outputs.tf",
        "output \"paths\" { value = [runpod_pod.a.volume_mount_path, runpod_pod.b.volume_mount_path] }\n",
    );
    migrate_and_init(&project);
    project.apply();
    assert_eq!(project.state().output("paths").clone(), json!(["/data", "/models"]));

    project.write("versions.tf", OLD_PIN).remove("terraform.tfstate").remove(".terraform.lock.hcl");
    project.config(pod("a", "count = 1\nvolume_mount_path = \"/data\"") + variables);
    project.write("outputs.tf", "output \"path\" { value = runpod_pod.a[0].volume_mount_path }\n");
    let run = migrate(&project, &["--write"]);
    assert!(
        run.code == Some(2) && run.text().contains("outputs.tf:1: `volume_mount_path`"),
        "{}",
        run.text()
    );
}
