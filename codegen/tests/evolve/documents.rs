//! Documents as their makers publish them: Swagger 2.0, in several files, or with fragments in paths.

use std::collections::BTreeMap;

use crate::folder::{Folder, assert_has, serve};

const PROVIDER: &str = "name: zoo\nsource: zoo/zoo\nversion: 1.0.0\nspec: ../api.yaml\n";
const PET: &str = "operations: { create: addPet, read: getPet, delete: removePet }\n";

const OPENAPI: &str = "
openapi: 3.0.3
servers: [{ url: 'https://zoo.example/v1' }]
paths:
  /pets:
    post:
      operationId: addPet
      parameters: [{ name: notify, in: query, explode: false, schema: { type: array, items: { type: string } } }]
      requestBody: { required: true, content: &pet { application/json: { schema: { $ref: '#/components/schemas/Pet' } } } }
      responses: { 201: { content: *pet } }
  /pets/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
    get: { operationId: getPet, responses: { 200: { content: *pet } } }
    delete: { operationId: removePet, responses: { 204: {} } }
components:
  securitySchemes: { key: { type: apiKey, in: header, name: X-Key } }
  schemas:
    Pet:
      required: [name]
      properties: { id: { type: integer, readOnly: true }, name: { type: string }, age: { type: integer, nullable: true } }
";

const SWAGGER: &str = "
swagger: '2.0'
host: zoo.example
basePath: /v1
securityDefinitions: { key: { type: apiKey, in: header, name: X-Key } }
paths:
  /pets:
    post:
      operationId: addPet
      parameters:
        - { name: notify, in: query, type: array, items: { type: string } }
        - { name: pet, in: body, required: true, schema: { $ref: '#/definitions/Pet' } }
      responses: { 201: { $ref: '#/responses/Pet' } }
  /pets/{id}:
    parameters: [{ name: id, in: path, required: true, type: integer }]
    get: { operationId: getPet, responses: { 200: { $ref: '#/responses/Pet' } } }
    delete: { operationId: removePet, responses: { 204: {} } }
responses: { Pet: { schema: { $ref: '#/definitions/Pet' } } }
definitions:
  Pet:
    required: [name]
    properties: { id: { type: integer, readOnly: true }, name: { type: string }, age: { type: integer, x-nullable: true } }
";

fn zoo(document: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("api.yaml", document);
    folder.write("overrides/provider.yaml", PROVIDER);
    folder.write("overrides/resources/pet.yaml", PET);
    folder
}

fn generated(folder: &Folder) -> BTreeMap<String, String> {
    folder.run("generate", 0);
    let listing = folder.read("generated/.tfsmith-files");
    listing.lines().skip(1).map(|name| (name.to_owned(), folder.read(&format!("generated/{name}")))).collect()
}

/// The same API, with an operation, a schema and a field each in a file of its own.
fn zoo_in_parts() -> Folder {
    let read = "get: { operationId: getPet, responses: { 200: { content: *pet } } }";
    let document = OPENAPI.replace(read, "get: { $ref: paths/get%20pet.yaml }");
    let folder =
        zoo(&document.replace("name: { type: string }", "name: { $ref: './models/all.json#/Name' }"));
    let schema = "{ $ref: '../api.yaml#/components/schemas/Pet' }";
    folder.write(
        "paths/get pet.yaml",
        &format!("operationId: getPet\nresponses: {{ 200: {{ content: {{ application/json: {{ schema: {schema} }} }} }} }}"),
    );
    folder.write("models/all.json", r##"{ "Name": { "$ref": "#/Text" }, "Text": { "type": "string" } }"##);
    folder
}

#[test]
fn every_form_of_one_api_gives_the_same_provider() {
    let expected = generated(&zoo(OPENAPI));
    assert_eq!(generated(&zoo(SWAGGER)), expected);
    assert_eq!(generated(&zoo_in_parts()), expected);
    assert_eq!(generated(&zoo(&OPENAPI.replace("/pets:", "/pets#Add:"))), expected);
}

#[test]
fn a_mistake_is_shown_in_the_file_that_has_it() {
    let folder = zoo(&SWAGGER.replace("name: { type: string }", "name: { type: strng }"));
    assert_has(&folder.run("generate", 1), "definitions.Pet.properties.name.type");

    let folder = zoo_in_parts();
    folder.write("models/all.json", "{\n \"Name\": { \"type\": \"strng\" }\n}");
    assert_has(&folder.run("generate", 1), "all.json:2:");
    std::fs::remove_file(folder.path("models/all.json")).unwrap();
    assert_has(&folder.run("generate", 1), "`./models/all.json#/Name` leads to a file that can't be read");
}

#[test]
fn a_downloaded_document_reads_no_local_file() {
    let folder = zoo_in_parts();
    let url = serve("200 OK", folder.read("api.yaml"));
    assert_has(&folder.run(&format!("generate --spec {url}"), 1), "is not in a local file");
}

#[test]
fn the_limit_on_size_holds_for_all_files_together() {
    let folder = zoo(&format!("{OPENAPI}x-parts: [{{ $ref: a.json }}, {{ $ref: b.json }}]"));
    for name in ["a.json", "b.json"] {
        folder.write(name, &format!("\"{}\"", "x".repeat(17 << 20)));
    }
    assert_has(&folder.run("generate", 1), "with the files that it refers to, the document is larger");
}
