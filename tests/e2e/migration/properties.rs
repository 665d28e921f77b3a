//! Whatever the project, the result parses, keeps its line ends and the comments of what stays, and is final.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{OLD_PIN, rewrite, setting, try_rewrite};

const TEXT: &[&str] = &[
    "\"a\"",
    "\"\"",
    "null",
    "\"80/http, 22/tcp\"",
    "\"é $${a} \\\" # no comment\"",
    "var.text",
    "\"a-${var.text}\"",
    "lower(var.text)",
    "var.on ? \"a\" : \"\"",
    "var.text != \"\" ? var.text : null",
    "<<-EOT\n  a = ${var.text}\n  EOT",
    "runpod_pod.r0.ports",
    "(\nvar.on # NOTE\n&& true ? \"a\" : null\n)",
];
const LIST: &[&str] = &[
    "[]",
    "null",
    "[\"A=1\", \"B=${var.text}\"]",
    "[\"a b\", var.text]",
    "var.list",
    "[\n\"A=1\", # NOTE\n/* NOTE */\n\"B=2\"\n]",
    "[\n\"A=1\", // NOTE\n\"A=2\",\n]",
    "concat(\nvar.list, # NOTE\n[\"A=1\"],\n)",
    "[for a in var.list : a]",
    "var.on ? var.list : []",
    "runpod_pod.r0.env",
];
const GPUS: &[&str] =
    &["[\"NVIDIA A40\"]", "[\n\"NVIDIA L40\", # NOTE\n\"NVIDIA A40\",\n]", "var.list", "[var.text]", "[]"];
const NUMBER: &[&str] =
    &["0", "20", "null", "var.size", "var.size * 2", "var.on ? 10 : 0", "runpod_pod.r0[*].volume_in_gb[0]"];
const BOOL: &[&str] = &["true", "false", "null", "var.on", "!var.on", "\"true\""];
const IGNORED: &[&str] = &[
    "lifecycle {\nignore_changes = [env, ports, volume_mount_path]\n}",
    "lifecycle { ignore_changes = all }",
];

type Arguments = &'static [(&'static str, &'static [&'static str])];
const TYPES: &[(&str, Arguments)] = &[
    (
        "runpod_pod",
        &[
            ("name", TEXT),
            ("image_name", TEXT),
            ("template_id", TEXT),
            ("ports", TEXT),
            ("env", LIST),
            ("cloud_type", TEXT),
            ("volume_in_gb", NUMBER),
            ("volume_mount_path", TEXT),
            ("network_volume_id", TEXT),
            ("docker_args", TEXT),
            ("docker_start_cmd", LIST),
            ("docker_entrypoint", LIST),
            ("interruptible", BOOL),
            ("", IGNORED),
        ],
    ),
    (
        "runpod_template",
        &[
            ("image_name", TEXT),
            ("readme", TEXT),
            ("ports", LIST),
            ("docker_start_cmd", LIST),
            ("docker_entrypoint", LIST),
            ("volume_in_gb", NUMBER),
            ("is_public", BOOL),
            ("", IGNORED),
        ],
    ),
    (
        "runpod_endpoint",
        &[
            ("gpu_type_ids", GPUS),
            ("cpu_flavor_ids", LIST),
            ("vcpu_count", NUMBER),
            ("compute_type", TEXT),
            ("flashboot", BOOL),
            ("scaler_value", NUMBER),
            ("network_volume_id", TEXT),
            ("network_volume_ids", LIST),
            ("gpu_count", NUMBER),
        ],
    ),
    ("runpod_pod_action", &[("action", &["\"resume\"", "var.text"])]),
];

fn argument((name, values): (&'static str, &'static [&'static str])) -> impl Strategy<Value = String> {
    let around =
        select(&[("", ""), ("", ""), ("# NOTE\n", ""), ("\n", ""), ("", " # NOTE"), ("", " /* NOTE */")][..]);
    (select(values), around).prop_map(move |(value, (above, beside))| {
        let beside = if value.ends_with("EOT") { "" } else { beside };
        if name.is_empty() { format!("{value}\n") } else { format!("{above}{name} = {value}{beside}\n") }
    })
}

fn configuration() -> impl Strategy<Value = String> {
    let block = select(TYPES).prop_flat_map(|(kind, all)| {
        let chosen = subsequence(all, 0..=all.len()).prop_shuffle();
        (
            Just(kind),
            chosen.prop_flat_map(|chosen| chosen.into_iter().map(argument).collect::<Vec<_>>()),
            any::<bool>(),
        )
    });
    let pin = select(vec![
        OLD_PIN.to_owned(),
        OLD_PIN.replace("1.0.8", ">= 1.0"),
        OLD_PIN.replace("1.0.8", "~> 2.0"),
        String::new(),
    ]);
    (pin, prop::collection::vec(block, 1..4)).prop_map(|(mut text, blocks)| {
        for (index, (kind, arguments, is_compact)) in blocks.into_iter().enumerate() {
            let body = arguments.concat();
            let fits = is_compact && body.lines().count() <= 1 && !body.contains(['#', '{']);
            let body = if fits { body.replace('\n', " ") } else { format!("\n{body}") };
            text += &format!("resource \"{kind}\" \"r{index}\" {{{body}}}\n");
        }
        text.split("NOTE")
            .enumerate()
            .map(|(index, part)| if index == 0 { part.to_owned() } else { format!("note{index}.{part}") })
            .collect()
    })
}

pub fn runner() -> TestRunner {
    let config = Config { cases: 300, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

#[test]
fn the_result_parses_has_no_long_line_and_is_final() {
    let check = |before: String| {
        let after = rewrite(&before);
        prop_assert_eq!(&rewrite(&after), &after);
        prop_assert!(after.lines().all(|line| line.chars().count() <= 120), "{after}");
        prop_assert!(!after.contains("try(try("), "{after}");
        // These arguments have a successor whatever the rest of the block says, if they are set.
        let lasting =
            before.lines().filter(|line| line.starts_with("name = \"a") || line.starts_with("env = var"));
        for note in lasting.filter_map(|line| line.split(' ').find(|word| word.starts_with("note"))) {
            prop_assert!(after.contains(note), "{note} is lost in\n{after}");
        }
        Ok(())
    };
    runner().run(&configuration(), check).unwrap();
}

#[test]
fn how_a_file_is_saved_changes_nothing_else() {
    let check = |before: String| {
        let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        // A file of one line has no line end to go by.
        prop_assume!(before.lines().count() > 1);
        prop_assert_eq!(rewrite(&saved(&before)), saved(&rewrite(&before)));
        Ok(())
    };
    runner().run(&configuration(), check).unwrap();
}

#[test]
fn a_damaged_file_is_rewritten_or_refused() {
    let check = |(before, place, damage): (String, prop::sample::Index, &str)| {
        let mut letters: Vec<_> = before.chars().collect();
        let at = place.index(letters.len());
        letters.splice(at..=at, damage.chars());
        match try_rewrite(&String::from_iter(letters)) {
            Ok(migration) => {
                prop_assert!(migration.changes.iter().all(|change| try_rewrite(&change.after).is_ok()))
            }
            Err(errors) => prop_assert!(errors.iter().all(|error| error.line.is_some()), "{errors:?}"),
        }
        Ok(())
    };
    let damage = select(&["", "\"", "{", "}", "\n", "#", "é", "[*]", ".a"][..]);
    runner().run(&(configuration(), any::<prop::sample::Index>(), damage), check).unwrap();
}

#[test]
fn formatted_files_stay_formatted() {
    let (_sandbox, project) = setting();
    let mut runner = runner();
    let files: Vec<_> = (0..300).map(|index| format!("f{index}.tf")).collect();
    for file in &files {
        project.write(file, configuration().new_tree(&mut runner).unwrap().current());
    }
    project.run(&["fmt"]).success();
    for file in &files {
        project.write(file, rewrite(&project.read(file)));
    }
    project.run(&["fmt", "-check", "-diff"]).success();
}
