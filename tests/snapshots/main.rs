//! A compact snapshot of each module that the generator emits from today's document and overrides.

mod coverage;
mod lines;
mod outline;

use std::path::Path;

use tfsmith::emit::rust::Module;
use tfsmith::inputs::Inputs;
use tfsmith::lower::{Model, lower};

fn inputs() -> Inputs {
    Inputs::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../overrides"), None).unwrap()
}

/// The name and the text of each snapshot. The text is made only when it is asked for.
fn snapshots(model: &Model) -> impl Iterator<Item = (String, String)> {
    Module::all(model).map(|module| {
        // A few things reach only the docs.
        let docs = match module {
            Module::Library => {
                let left_out = Vec::from_iter(model.coverage.left_out.keys());
                format!("has_examples={}\nleft_out={left_out:?}\n", !model.examples.is_empty())
            }
            Module::Type(kind, schema, _) => {
                format!("category={}\n", model.categories.get(&(kind, schema.name)).unwrap_or(&""))
            }
            _ => String::new(),
        };
        let name = module.path().trim_start_matches("src/").trim_end_matches(".rs").replace('/', ".");
        (name, docs + &outline::of(&module.syntax(model).unwrap().items))
    })
}

#[test]
fn every_module() {
    let model = lower(&inputs()).checked().unwrap_or_else(|problems| panic!("{problems}"));
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false, snapshot_path => "modules" }, {
        for (name, text) in snapshots(&model) {
            insta::assert_snapshot!(name, text);
        }
    });
}
