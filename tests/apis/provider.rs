//! A provider called `acme`, from a document and a few overrides.

use tfsmith_harness::Authored;

/// `keys` are more lines of provider.yaml, and each of `types` is a file such as `resources/gear` with its text.
pub fn acme(document: &str, keys: &str, types: &[(&str, &str)]) -> Authored {
    let authored = Authored::new(env!("CARGO_BIN_EXE_tfsmith"));
    let provider = format!("name: acme\nsource: acme/acme\nversion: 1.0.0\nspec: ../api.yaml\n{keys}\n");
    authored.write("api.yaml", document).write("overrides/provider.yaml", provider);
    for (file, text) in types {
        authored.write(format!("overrides/{file}.yaml"), text);
    }
    authored
}
