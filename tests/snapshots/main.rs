//! A compact snapshot of each generated type: one line for each attribute, and what the type calls.
//!
//! Descriptions and everything else that `generated/` shows at length stay out, so that a change of
//! behaviour stands out in review.

use std::fmt::Write;

use generated::PROVIDER;
use tfsmith_runtime::model::{Attribute, Call, Mode, OnChange, OnRemoval, Schema, Source, Target, dotted};

#[test]
fn every_type() {
    check("provider", &PROVIDER.schema, &[]);
    for (kind, resources) in [("resource", PROVIDER.resources), ("action", PROVIDER.actions)] {
        for it in resources {
            check(kind, &it.schema, &[Some(it.create), it.read, it.update, it.delete, it.list, it.watch]);
        }
    }
    for source in PROVIDER.data_sources {
        check("data", &source.schema, &[Some(source.read), source.lookup.map(|lookup| lookup.list)]);
    }
}

fn check(kind: &str, schema: &Schema, calls: &[Option<Call>]) {
    let calls: Vec<_> = calls.iter().flatten().map(|call| call.operation.name).collect();
    let mut text = format!("calls: {}\nrules: {}\n", calls.join(", "), schema.rules.len());
    outline(schema.attributes, 0, &mut text);
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false, snapshot_path => "types" }, {
        insta::assert_snapshot!(format!("{kind}.{}", schema.name), text);
    });
}

fn outline(attributes: &[Attribute], depth: usize, text: &mut String) {
    for it in attributes {
        let kind =
            it.kind.nesting().map_or_else(|| it.kind.notation().to_string().replace('"', ""), str::to_owned);
        write!(text, "{:indent$}{} {kind}", "", it.name, indent = 2 * depth).unwrap();
        if it.mode != Mode::Computed {
            write!(text, " {:?}", it.mode).unwrap();
        }
        if let Source::Api(pointers) = it.source {
            write!(
                text,
                " <{}",
                pointers.iter().map(|pointer| dotted(pointer)).collect::<Vec<_>>().join("|")
            )
            .unwrap();
        }
        for Target { at, .. } in it.create {
            write!(text, " >{}", dotted(at)).unwrap();
        }
        let flags = [
            (!it.update.is_empty(), "updates"),
            (it.on_change != OnChange::InPlace, "replaces"),
            (matches!(it.on_removal, OnRemoval::Reset(_)), "resets"),
            (it.disruptive, "disruptive"),
            (it.sensitive, "sensitive"),
            (it.deprecated.is_some(), "deprecated"),
        ];
        flags.iter().filter(|(is_set, _)| *is_set).for_each(|(_, flag)| write!(text, " {flag}").unwrap());
        text.push('\n');
        outline(it.kind.members(), depth + 1, text);
    }
}
