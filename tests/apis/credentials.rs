//! Each security scheme gives its own settings, and reaches the wire as the scheme says.

use axum::response::Response;
use serde_json::json;
use tfsmith::inputs::Inputs;
use tfsmith_harness::{Authored, Project};
use tfsmith_runtime::engine::Behaviour;
use tfsmith_runtime::http::{Signature, Unsigned};
use tfsmith_runtime::{Extensions, read_data_source};

use crate::provider::acme;
use crate::stand_in::{Heard, StandIn, refuse, reply};

const KEY: &str = "k3y+with/signs=0123456789";

#[derive(Default)]
struct Gate {
    issued: u32,
    /// How many calls the latest token is still good for.
    calls_left: u32,
    /// The token endpoint takes the secret only in the form.
    wants_form: bool,
    /// Every call is refused with a message that quotes it.
    echoes: bool,
}

fn answer(gate: &mut Gate, heard: &Heard) -> Response {
    let authorization = heard.header("authorization");
    if heard.path == "/oauth/token" {
        let is_known = match gate.wants_form {
            true => heard.text.ends_with("&client_id=robot&client_secret=s3cret%3A"),
            // robot:s3cret%3A
            false => authorization == "Basic cm9ib3Q6czNjcmV0JTNB",
        };
        if !is_known {
            return reply(401, json!({ "error": "invalid_client" }));
        }
        (gate.issued, gate.calls_left) = (gate.issued + 1, 2);
        return reply(200, json!({ "access_token": format!("access-{}", gate.issued), "expires_in": 3600 }));
    }
    if gate.echoes {
        return refuse(403, &format!("You sent {authorization} {:?}", heard.query));
    }
    if authorization.starts_with("Bearer access-") {
        if authorization != format!("Bearer access-{}", gate.issued) || gate.calls_left == 0 {
            return refuse(401, "The token was revoked.");
        }
        gate.calls_left -= 1;
    }
    reply(200, json!({ "name": "me" }))
}

fn project(server: &StandIn<Gate>, schemes: &str, keys: &str) -> (Authored, Project) {
    let document = format!(
        "openapi: 3.0.3
info: {{ title: Me, version: '1' }}
components: {{ securitySchemes: {{ {schemes} }} }}
paths:
  /me:
    get:
      operationId: me
      responses:
        '200':
          description: Me.
          content: {{ application/json: {{ schema: {{ properties: {{ name: {{ type: string }} }} }} }} }}
"
    );
    let authored = acme(&document, keys, &[("data-sources/me", "operations: { read: me }")]);
    let project = authored.project(&server.url).build();
    project.write("me.tf", r#"data "acme_me" "a" {}"#);
    (authored, project)
}

/// The request that these settings lead to. An error that quotes it must not show the key.
fn sent_with(schemes: &str, keys: &str, settings: &str) -> Heard {
    let server = StandIn::start(Gate { echoes: true, ..Gate::default() }, answer);
    let (_authored, project) = project(&server, schemes, keys);
    let error = project.config(format!("provider \"acme\" {{\n{settings}\n}}")).try_plan().error("You sent");
    assert!(
        error.mentions("(sensitive)") && !error.mentions("0123456789") && !error.mentions("YWRh"),
        "{error}"
    );
    server.heard().remove(0)
}

#[test]
fn a_described_prefix_is_added_once() {
    let schemes = r#"password: { type: http, scheme: basic },
        key: { type: apiKey, in: header, name: Authorization, description: 'Prefixed with "token".' }"#;
    for key in [KEY.to_owned(), format!("token {KEY}\\r\\n")] {
        let sent = sent_with(schemes, "", &format!("api_key = \"{key}\""));
        assert_eq!(sent.header("authorization"), format!("token {KEY}"));
    }
}

#[test]
fn overrides_replace_the_scheme() {
    let auth = "auth: { header: Authorization, prefix: SSWS }";
    let sent = sent_with("key: { type: http, scheme: bearer }", auth, &format!("api_key = \"{KEY}\""));
    assert_eq!(sent.header("authorization"), format!("SSWS {KEY}"));
}

#[test]
fn a_key_can_go_in_the_query() {
    let sent =
        sent_with("key: { type: apiKey, in: query, name: appid }", "", &format!("api_key = \"{KEY}\""));
    assert_eq!((sent.query["appid"].as_str(), sent.header("authorization")), (KEY, ""));
}

#[test]
fn basic_takes_a_name_and_a_password() {
    let settings = "username = \"ada\"\npassword = \" 0123456789\"";
    let sent = sent_with("key: { type: http, scheme: basic }", "", settings);
    assert_eq!(sent.header("authorization"), "Basic YWRhOiAwMTIzNDU2Nzg5");
}

const OAUTH: &str =
    "key: { type: oauth2, flows: { clientCredentials: { tokenUrl: /oauth/token, scopes: {} } } }";
const ROBOT: &str = "provider \"acme\" {\n client_id = \"robot\"\n client_secret = \"s3cret:\"\n scopes = [\"a\", \"b\"]\n}\n";

#[test]
fn a_token_is_shared_until_the_api_refuses_it() {
    for wants_form in [false, true] {
        let server = StandIn::start(Gate { wants_form, ..Gate::default() }, answer);
        let (_authored, project) = project(&server, OAUTH, "");
        project.config(format!("{ROBOT}data \"acme_me\" \"more\" {{ count = 4 }}"));
        project.run(&["plan", "-json", "-parallelism=1"]).success();
        assert_eq!(server.state().issued, 3, "five calls, at two for each token");
        assert!(server.heard()[0].text.starts_with("grant_type=client_credentials&scope=a+b"));
    }
}

#[test]
fn a_wrong_secret_is_named_and_nothing_is_called() {
    let server = StandIn::start(Gate::default(), answer);
    let (_authored, project) = project(&server, OAUTH, "");
    let error = project.config(ROBOT.replace("s3cret", "wrong")).try_plan().error("invalid_client");
    assert!(error.mentions("`client_secret`"), "{error}");
    assert!(server.heard().iter().all(|heard| heard.path == "/oauth/token"));
}

#[test]
fn another_base_url_sends_no_secret_to_the_documents_token_url() {
    let [server, vendor] = [(); 2].map(|()| StandIn::start(Gate::default(), answer));
    let schemes = OAUTH.replace("/oauth/token", &format!("'{}/oauth/token'", vendor.url));
    let (_authored, project) = project(&server, &schemes, "");
    project.config(ROBOT).try_plan().error("Missing token_url");
    assert!(vendor.heard().is_empty());
}

struct Signing;

impl Behaviour for Signing {
    fn sign(&self, Unsigned { method, url, key, secret, .. }: &Unsigned) -> Option<Signature> {
        Some(Ok(vec![("X-Signature".to_owned(), format!("{key} {method} {} {}", url.path(), secret.len()))]))
    }
}

#[test]
fn a_behaviour_signs_each_request_and_none_leaves_unsigned() {
    let server = StandIn::start(Gate::default(), answer);
    let (authored, _project) = project(&server, "", "auth: signed");
    let inputs = Inputs::load(&authored.path("overrides"), None).unwrap();
    let provider = tfsmith::lower::lower(&inputs).checked().unwrap().provider;
    let settings = json!({ "base_url": server.url, "api_key": "ada", "api_secret": "s3cret" });
    let read = |extensions| {
        read_data_source(provider, extensions, settings.clone().into(), "acme_me", json!({}).into())
    };

    assert!(read(Extensions::default()).unwrap_err().detail.contains("implements `sign`"));
    assert_eq!(read(Extensions::default().with(&Signing)).unwrap()["name"], "me".into());
    let signatures: Vec<_> =
        server.heard().iter().map(|heard| heard.header("x-signature").to_owned()).collect();
    assert_eq!(signatures, ["ada GET /me 6"]);
}

#[test]
fn plain_http_off_loopback_must_be_asked_for() {
    let server = StandIn::start(Gate::default(), answer);
    let (authored, _) = project(&server, "", "");
    // The plan of a new resource makes no request, so the host is only named.
    authored.write("overrides/resources/call.yaml", "operations: { create: me }");
    let project = authored.project("http://api.invalid").build();
    let config = |allowed| {
        format!("provider \"acme\" {{ allow_plain_http = {allowed} }}\nresource \"acme_call\" \"a\" {{}}")
    };
    project.config(config(false)).try_plan().error("`allow_plain_http`");
    project.config(config(true)).try_plan().success();
}
