//! A folder with a one-resource API, which each test varies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub const PROVIDER: &str = "name: acme\nsource: acme/acme\nversion: 1.0.0\nspec: ../api.yaml\n";
pub const OPERATIONS: &str =
    "operations: { create: createGear, read: getGear, update: updateGear, delete: deleteGear }\n";

/// An API in which a gear is created and updated with `Input`, and read as `Input` with an id.
/// `schemas` defines `Input` and whatever that refers to, one to a line.
pub fn document(schemas: &str) -> String {
    let schemas: String = schemas.trim().lines().map(|line| format!("    {}\n", line.trim())).collect();
    format!(
        "\
openapi: 3.1.0
info: {{ title: Gears, version: '1' }}
paths:
  /gears:
    post:
      operationId: createGear
      requestBody: &input {{ content: {{ application/json: {{ schema: {{ $ref: '#/components/schemas/Input' }} }} }} }}
      responses:
        '201': &gear {{ description: ok, content: {{ application/json: {{ schema: {{ $ref: '#/components/schemas/Gear' }} }} }} }}
  /gears/{{id}}:
    parameters: [{{ name: id, in: path, required: true, schema: {{ type: string }} }}]
    get: {{ operationId: getGear, responses: {{ '200': *gear }} }}
    patch: {{ operationId: updateGear, requestBody: *input, responses: {{ '200': *gear }} }}
    delete: {{ operationId: deleteGear, responses: {{ '204': {{ description: gone }} }} }}
components:
  schemas:
    Gear: {{ allOf: [{{ $ref: '#/components/schemas/Input' }}, {{ properties: {{ id: {{ type: string }} }} }}] }}
{}",
        schemas.replace('@', "#/components/schemas/")
    )
}

pub struct Project(TempDir);

impl Project {
    pub fn new(schemas: &str, overrides: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("api.yaml", document(schemas)).write("overrides/provider.yaml", PROVIDER);
        project.write("overrides/resources/gear.yaml", format!("{OPERATIONS}{overrides}"));
        project
    }

    pub fn plain() -> Self {
        Self::new(
            "Input: { required: [name], properties: { name: { type: string }, teeth: { type: integer } } }",
            "",
        )
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
        self
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tfsmith"));
        command.current_dir(self.0.path()).arg("generate").args(arguments).output().unwrap()
    }

    /// Generates, and returns all that was printed.
    #[track_caller]
    pub fn generate(&self) -> String {
        let output = self.run(&[]);
        assert!(output.status.success(), "{}", text(&output));
        text(&output)
    }

    /// The errors of a run that must fail without touching the output.
    #[track_caller]
    pub fn errors(&self) -> String {
        let (before, output) = (self.outputs(), self.run(&[]));
        assert_eq!(output.status.code(), Some(1), "{}", text(&output));
        assert_eq!(self.outputs(), before);
        text(&output).replace('\\', "/")
    }

    pub fn outputs(&self) -> BTreeMap<PathBuf, String> {
        let root = self.path("generated");
        let read =
            |path: &Path| (path.strip_prefix(&root).unwrap().to_owned(), fs::read_to_string(path).unwrap());
        let files =
            walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        files.map(|entry| read(entry.path())).collect()
    }

    /// The attributes of `acme_gear` in `schema.json`.
    pub fn attributes(&self) -> serde_json::Value {
        let schemas: serde_json::Value = serde_json::from_str(&self.read("generated/schema.json")).unwrap();
        let provider = &schemas["provider_schemas"]["registry.terraform.io/acme/acme"];
        provider["resource_schemas"]["acme_gear"]["block"]["attributes"].clone()
    }
}

pub fn text(output: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr))
}
