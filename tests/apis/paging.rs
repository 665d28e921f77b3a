//! A list is complete, or it is an error.

use axum::response::Response;
use serde_json::{Value, json};
use tfsmith_harness::{Authored, Project};

use crate::provider::acme;
use crate::stand_in::{Heard, StandIn, refuse, reply, with_header};

const COUNT: usize = 8;
/// Whatever size is asked for.
const PAGE: usize = 3;

#[derive(Default)]
struct Lists {
    other_server: String,
    has_shrunk: bool,
}

fn answer(lists: &mut Lists, heard: &Heard) -> Response {
    let gears = |ids: std::ops::Range<usize>| -> Value {
        ids.filter(|id| *id <= COUNT).map(|id| json!({ "id": id, "name": format!("gear-{id}") })).collect()
    };
    let after = |skipped: usize| gears(skipped + 1..skipped + 1 + PAGE);
    let page = heard.number("page").unwrap_or(1);
    let numbered = || after((page - 1) * PAGE);
    let next_page = (page * PAGE < COUNT).then_some(page + 1);
    let counted = |items, total| with_header(reply(200, items), "x-total-count", total);
    let linked = |server: &str| {
        let link = next_page.map(|next| format!("<{server}/linked?page={next}>; rel=\"next\""));
        link.into_iter().fold(reply(200, numbered()), |response, link| with_header(response, "link", link))
    };
    let next_url = |base: String| json!({ "items": numbered(), "next": next_page.map(|it| format!("{base}?page={it}")) });
    let body = match heard.steps()[0] {
        "numbered" => numbered(),
        "from_zero" => after(heard.number("page").unwrap_or(0) * PAGE),
        "ends_in_404" if page > 3 => return refuse(404, "Invalid page."),
        "ends_in_404" => numbered(),
        "ignores_page" => gears(1..COUNT + 1),
        // Gear 0 is deleted once the first page has been read, which moves gear 3 onto that page.
        "shrinking" if !std::mem::replace(&mut lists.has_shrunk, true) => {
            return counted(gears(0..PAGE), COUNT + 1);
        }
        "shrinking" => return counted(numbered(), COUNT),
        "stuck" | "cut_off" => return counted(after(0), COUNT),
        "linked" => return linked(""),
        "elsewhere" => return linked(&lists.other_server),
        "nothing" => Value::Null,
        "left_out" => json!({}),
        "first_max" => after(heard.number("first").unwrap()),
        "last_id" => after(heard.number("starting_after").unwrap_or(0)),
        "oddly_named" => {
            after(heard.query.get("past").map_or(0, |name| name["gear-".len()..].parse().unwrap()))
        }
        "search" => after(heard.body["offset"].as_u64().unwrap() as usize),
        "continued" => {
            let skipped = heard.query.get("continue").map_or(0, |token| token.len());
            let token = if skipped + PAGE < COUNT { "/".repeat(skipped + PAGE) } else { String::new() };
            json!({ "items": after(skipped), "metadata": { "continue": token } })
        }
        "next_number" => json!({ "items": numbered(), "meta": { "pagination": { "next_page": next_page } } }),
        "next_url" => next_url(format!("http://{}/next_url", heard.header("host"))),
        "behind_proxy" => next_url("http://127.0.0.1:1/inside".to_owned()),
        "since_id" => after(heard.number("since").unwrap_or(0)),
        "max_id" => after(heard.number("max_id").unwrap_or(0)),
        "terse" => after((heard.number("p").unwrap_or(1) - 1) * PAGE),
        "related" => {
            let next = next_page.map(|it| json!({ "rel": "next", "href": format!("/related?page={it}") }));
            json!({ "items": numbered(), "links": Value::from_iter(next) })
        }
        "handed_out" => {
            let skipped = heard.query.get("offset").map_or(0, |token| token.len());
            let token = (skipped + PAGE < COUNT).then(|| "x".repeat(skipped + PAGE));
            json!({ "items": after(skipped), "offset": token })
        }
        "gap" => {
            let items = [after(0), json!([]), gears(PAGE + 1..COUNT + 1)];
            json!({ "items": items.get(page - 1).unwrap_or(&json!([])), "total_pages": items.len() })
        }
        "summarised" => json!({ "items": gears(1..COUNT + 1), "summary": { "total": 99 } }),
        "priced" => json!({ "id": 1, "items": gears(1..COUNT + 1), "total": 99 }),
        "totalled" => json!({ "items": after(0), "total": COUNT }),
        "deep_total" => json!({ "items": after(0), "paging": { "total": COUNT } }),
        "flagged" => json!({ "items": after(0), "has_more": true }),
        "more_pages" => json!({ "items": after(0), "meta": { "totalPages": 3 } }),
        "stray_cursor" => json!({ "items": after(0), "next_cursor": "abc" }),
        "ranged" => return with_header(reply(200, after(0)), "content-range", "items 0-2/8"),
        "dries_up" => return counted(if page == 1 { after(0) } else { json!([]) }, COUNT),
        other => panic!("there is no list {other}"),
    };
    reply(200, body)
}

/// A data source for each list, with an output of its ids.
fn reading(server: &StandIn<Lists>, lists: &[&str]) -> (Authored, Project) {
    let authored = acme(include_str!("paging.yaml"), "", &[]);
    let project_files = lists.iter().map(|name| {
        let call = match *name {
            "oddly_named" => "{ operation: oddly_named, paging: { after: past, last: name } }",
            inferred => inferred,
        };
        authored.write(format!("overrides/data-sources/{name}.yaml"), format!("operations: {{ list: {call} }}"));
        format!("data \"acme_{name}\" \"a\" {{}}\noutput \"{name}\" {{ value = data.acme_{name}.a.items[*].id }}\n")
    });
    let config: String = project_files.collect();
    let project = authored.project(&server.url).build();
    project.config(config);
    (authored, project)
}

#[test]
fn every_style_gives_every_item_once() {
    #[rustfmt::skip]
    let full = [
        "numbered", "from_zero", "ends_in_404", "ignores_page", "shrinking", "linked", "first_max", "last_id",
        "oddly_named", "search", "continued", "next_number", "next_url", "behind_proxy", "since_id", "max_id",
        "terse", "related", "handed_out", "gap", "summarised", "priced",
    ];
    let empty = ["nothing", "left_out"];
    let server = StandIn::start(Lists::default(), answer);
    let (_authored, project) = reading(&server, &[&full[..], &empty].concat());
    project.apply();
    for name in full {
        assert_eq!(project.output(name), Value::from_iter(1..=COUNT), "{name}");
    }
    for name in empty {
        assert_eq!(project.output(name), json!([]), "{name}");
    }
}

#[test]
fn a_list_that_cannot_be_read_to_its_end_is_an_error() {
    let other = StandIn::start(Lists::default(), answer);
    let server = StandIn::start(Lists { other_server: other.url.clone(), ..Lists::default() }, answer);
    let short =
        ["cut_off", "totalled", "deep_total", "flagged", "more_pages", "stray_cursor", "ranged", "dries_up"];
    let (_authored, project) = reading(&server, &[&short[..], &["stuck", "elsewhere"]].concat());
    let run = project.try_plan();
    assert!(run.error("sends the same page again").mentions("acme_stuck"));
    for name in short {
        assert!(run.error(&format!("acme_{name}")).mentions("not how to ask for them"), "{name}");
    }
    assert!(run.error("the key does not follow").mentions("acme_elsewhere"));
    assert!(other.heard().is_empty());
}
