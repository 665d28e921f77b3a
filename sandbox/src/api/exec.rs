//! Commands in a Pod. No container runs, so a few words stand in for a shell's programs.

use serde_json::{Value, json};

use super::{Call, Outcome};
use crate::json::{items, text};
use crate::problem::refuse_if;
use crate::store::Kind;

/// `echo` prints, `false` fails, `sleep` times out, and any other program succeeds in silence.
pub fn run(call: &mut Call) -> Outcome {
    let mut pod = call.target(Kind::Pod)?.clone();
    let words: Vec<_> = items(&call.body["command"]).iter().map(text).collect();
    refuse_if!(words[0].trim().is_empty(), "the first word of command must not be blank");
    refuse_if!(call.view().of(&pod)["runtime"].is_null(), 409 => "pod is not running");
    let (stdout, stderr, exit_code) = match words[0] {
        "echo" => (words[1..].join(" ") + "\n", "", Some(0)),
        "false" => (String::new(), "failed\n", Some(1)),
        "sleep" => (String::new(), "", None),
        _ => (String::new(), "", Some(0)),
    };
    pod.hidden["commands"] =
        items(&pod.hidden["commands"]).iter().chain([call.body]).cloned().collect::<Value>();
    call.store.put(pod);
    Ok(json!({
        "stdout": stdout, "stderr": stderr, "exitCode": exit_code, "timedOut": exit_code.is_none(),
        "truncated": false, "durationMs": 5,
    }))
}
