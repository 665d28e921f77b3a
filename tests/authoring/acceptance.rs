//! `tfsmith test`.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use kanban_server::KEY;
use serde_json::{Value, json};
use tfsmith_harness::{Authored, Cli, Feature, Proxy, Run};

use crate::kanban::{self, PROVIDER};

const BOARD: &str = "resource \"kanban_board\" \"a\" { name = \"Launch\" }\n";
const CARD: &str = r#"
resource "kanban_card" "a" {
  board_id = kanban_board.a.id
  title    = "Write the docs"
  column   = "todo"
}
"#;

fn with_examples() -> Authored {
    let authored = kanban::folder().env("KANBAN_API_KEY", KEY);
    authored
        .append(PROVIDER, "examples: ../examples")
        .write("examples/resources/kanban_board/resource.tf", BOARD)
        .write(
            "examples/resources/kanban_card/resource.tf",
            format!("\u{feff}{BOARD}{CARD}").replace('\n', "\r\n"),
        );
    authored
}

fn results(authored: &Authored) -> Value {
    serde_json::from_str(&authored.read("results.json")).unwrap()
}

#[test]
fn each_example_goes_through_its_life_cycle_on_the_given_server_alone() {
    let ((server, url), authored) = (kanban::serve(), with_examples());
    let (proxy, decoy) = (Proxy::start(&url, |_| None), Proxy::start(&url, |_| Some(400)));
    let authored = authored.env("KANBAN_BASE_URL", &decoy.url).env("TF_CLI_ARGS_apply", "-destroy");
    let own_server = format!("provider \"kanban\" {{ base_url = \"{}\" }}", decoy.url);
    let lookup = "data \"kanban_board\" \"a\" {\n  name = \"Launch\"\n  depends_on = [kanban_board.a]\n}\n";
    authored
        .append("examples/resources/kanban_board/resource.tf", &own_server)
        .write("examples/changes/kanban_card.tf", format!("{BOARD}{}", CARD.replace("todo", "done")))
        .write(
            "overrides/data-sources/board.yaml",
            "operations: { read: getBoard, list: listBoards }\narguments: { id: { api: boardId } }\n",
        )
        .write("examples/data-sources/kanban_board/data-source.tf", format!("{BOARD}{lookup}"))
        .write("overrides/data-sources/boards.yaml", "operations: { read: listBoards }\n");

    let run = authored.tfsmith(&["test", "--base-url", &proxy.url, "--json", "results.json"]).success();
    assert!(run.text().contains("kanban_board ok ok ok ok ok `topic`, in place"), "{run}");
    assert!(run.text().contains("data.kanban_board ok ok - - ok data.kanban_boards skipped"), "{run}");
    assert!(run.stdout.ends_with("3 passed, 0 failed, 1 skipped.\n"), "{run}");

    let prefix = results(&authored)["prefix"].as_str().unwrap().to_owned();
    let writes: Vec<_> = proxy.requests().into_iter().filter(|it| !it.starts_with("GET")).collect();
    let expected = r#"POST /boards {"name":"@1Launch"}
PUT /boards/1 {"name":"@1Launch","topic":"changed"}
DELETE /boards/1
POST /boards {"name":"@2Launch"}
POST /boards/2/cards {"column":"todo","title":"@2 Write the docs"}
PUT /boards/2/cards/3 {"column":"done","title":"@2 Write the docs"}
DELETE /boards/2/cards/3
DELETE /boards/2
POST /boards {"name":"@3Launch"}
DELETE /boards/4"#;
    assert_eq!(writes.join("\n").replace(&prefix, "@"), expected);
    assert!(server.store().objects.is_empty() && decoy.requests().is_empty());
}

#[test]
fn only_text_is_changed_by_replacement() {
    let ((_server, url), authored) = (kanban::serve(), with_examples());
    // Under another name the title is no free text, which leaves `column`, a choice.
    let card = CARD.replace("title ", "task ");
    authored
        .write(kanban::BOARD, "operations: { create: createBoard, read: getBoard, delete: deleteBoard }\n")
        .write(
            "overrides/resources/card.yaml",
            "operations: { create: createCard, read: getCard, delete: deleteCard }\n",
        )
        .append("overrides/resources/card.yaml", "attributes: { task: { api: title } }")
        .write("examples/resources/kanban_card/resource.tf", format!("{BOARD}{card}"));
    let run = authored.tfsmith(&["test", "--base-url", &url]).success();
    assert!(run.text().contains("kanban_board ok ok ok ok ok `topic`, by replacement"), "{run}");
    assert!(run.text().contains("kanban_card ok ok skipped ok ok no argument is safe to change"), "{run}");
}

#[test]
fn an_ephemeral_resource_is_opened_where_terraform_has_them() {
    let ((_server, url), authored) = (kanban::serve(), with_examples());
    let proxy = Proxy::start(&url, |_| None);
    authored.write("overrides/ephemeral-resources/boards.yaml", "operations: { read: listBoards }\n").write(
        "examples/ephemeral-resources/kanban_boards/ephemeral-resource.tf",
        "ephemeral \"kanban_boards\" \"a\" {}",
    );
    let run = authored.tfsmith(&["test", "--base-url", &proxy.url, "ephemeral.kanban_boards"]);
    let has_them = Cli::current().supports(Feature::Ephemeral);
    let row = if has_them { "kanban_boards ok ok - - ok" } else { "has no `ephemeral` blocks" };
    assert!(run.text().contains(row), "{run}");
    assert_eq!(proxy.requests().contains(&"GET /boards".to_owned()), has_them);
}

#[test]
fn a_failure_is_reported_and_cleaned_up() {
    let ((server, url), authored) = (kanban::serve(), with_examples());
    let proxy = Proxy::start(&url, |request| request.starts_with("PUT").then_some(422));
    let reports = ["--json", "results.json", "--junit", "results.xml"];
    let run =
        authored.tfsmith(&[&["test", "card", "--base-url", &proxy.url], &reports[..]].concat()).failure();
    assert!(run.text().contains("kanban_card ok ok FAILED - ok"), "{run}");
    assert!(server.store().objects.is_empty());

    let change = &results(&authored)["types"][0]["steps"]["change"];
    assert!(change["result"] == "failed" && change["detail"].as_str().unwrap().contains("422"), "{change}");
    let xml = authored.read("results.xml");
    assert!(xml.contains(r#"tests="1" failures="1" skipped="0""#), "{xml}");
    assert!(xml.contains(r#"<failure message="kanban_card failed at change">"#), "{xml}");
}

#[test]
fn a_server_that_drifts_or_keeps_a_deleted_object_fails() {
    let ((server, url), authored) = (kanban::serve(), with_examples());
    let pretending = Proxy::start(&url, |request| request.starts_with("DELETE").then_some(204));
    let run = authored.tfsmith(&["test", "board", "--base-url", &pretending.url]).failure();
    assert!(
        run.text().contains("failed at destroy: the server still has kanban_board.a (id 1, tfsmith"),
        "{run}"
    );

    let drifting = Proxy::start(&url, move |request| {
        let mut store = server.store();
        if let (true, Some(board)) = (request.starts_with("GET"), store.objects.get_mut("/boards/2")) {
            board["name"] = json!(format!("{}!", board["name"].as_str().unwrap()));
        }
        None
    });
    let run = authored.tfsmith(&["test", "board", "--base-url", &drifting.url]).failure();
    assert!(run.text().contains("failed at plan: the plan after the apply is not empty"), "{run}");
}

#[cfg(unix)]
#[test]
fn what_cannot_be_destroyed_is_listed_with_a_command_that_works() {
    let ((server, url), authored) = (kanban::serve(), with_examples());
    let is_mended = Arc::new(AtomicBool::new(false));
    let mended = is_mended.clone();
    let refuses = move |request: &str| !mended.load(Ordering::SeqCst) && request.starts_with("DELETE");
    let proxy = Proxy::start(&url, move |request| refuses(request).then_some(403));
    let scratch = tempfile::tempdir().unwrap();
    let authored = authored.env("TMPDIR", scratch.path().to_str().unwrap());

    let run =
        authored.tfsmith(&["test", "board", "--base-url", &proxy.url, "--json", "results.json"]).failure();
    assert!(run.text().contains("LEFT THESE on the server: kanban_board.a (id 1, tfsmith"), "{run}");

    is_mended.store(true, Ordering::SeqCst);
    let command =
        format!("{} -auto-approve", results(&authored)["types"][0]["left"]["command"].as_str().unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &command]).env("KANBAN_API_KEY", KEY).env("CHECKPOINT_DISABLE", "1");
    Run::capture(&mut shell).unwrap().success();
    assert!(server.store().objects.is_empty());
}

#[cfg(unix)]
#[test]
fn ctrl_c_however_often_destroys_what_was_made_and_starts_nothing_more() {
    let ((server, url), authored) = (kanban::serve(), with_examples());
    let is_pressed = Arc::new(AtomicBool::new(false));
    let pressed = is_pressed.clone();
    let proxy = Proxy::start(&url, move |request| {
        while request.starts_with("POST") && !pressed.load(Ordering::SeqCst) {
            std::thread::sleep(Duration::from_millis(10));
        }
        None
    });
    let mut running = authored.spawn(&["test", "--base-url", &proxy.url]);
    running.wait_until(|| proxy.requests().iter().any(|it| it.starts_with("POST")));
    for _ in 0..2 {
        running.interrupt();
        // Signals that come together count as one.
        std::thread::sleep(Duration::from_secs(1));
    }
    is_pressed.store(true, Ordering::SeqCst);

    let run = running.finish().failure();
    assert!(run.stdout.contains("interrupted") && !run.stdout.contains("kanban_card"), "{run}");
    assert!(run.stdout.contains("0 passed, 1 failed"), "{run}");
    assert_eq!(proxy.requests().last().unwrap(), "DELETE /boards/1");
    assert!(server.store().objects.is_empty());
}

#[test]
fn it_refuses_to_guess() {
    let ((_server, url), authored) = (kanban::serve(), kanban::folder());
    let refusal = |args: &[&str]| authored.tfsmith(&[&["test"], args].concat()).failure().text();
    assert!(refusal(&[]).contains("--base-url"));
    assert!(refusal(&["--base-url", ""]).contains("--base-url"));
    assert!(refusal(&["--base-url", &url, "bord"]).contains("did you mean `kanban_board`?"));
    assert!(refusal(&["--base-url", &url]).contains("0 passed, 0 failed, 2 skipped"));
    assert!(
        refusal(&["--base-url", &url, "board"]).contains("there is no resources/kanban_board/resource.tf")
    );
}
