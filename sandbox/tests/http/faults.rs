//! Each fault does on the wire, and to the account, what it says.

use runpod_sandbox::{Chaos, Fault, Kind, Quota, Rule, When};

use crate::*;

#[test]
fn a_failure_comes_before_after_or_ahead_of_the_write() {
    for (when, at_once, in_the_end) in
        [(When::Before, 0, 0), (When::After, 1, 1), (When::Late { ms: HOUR_MS }, 0, 1)]
    {
        for (fault, status) in [
            (Fault::Status { status: 503, when }, Some(503)),
            (Fault::Html { status: 404, when }, Some(404)),
            (Fault::EmptyError { status: 502, when }, Some(502)),
            (Fault::Drop { when }, None),
        ] {
            let api = Api::start();
            api.inject(Rule::on("createNetworkVolume", fault));
            let answer = api.raw("POST", "/v2/network-volumes", &volume());
            assert_eq!(answer.ok().map(|answer| answer.status().as_u16()), status);
            assert_eq!(api.requests()[0].status, status);
            assert_eq!(api.objects(Kind::NetworkVolume).len(), at_once);
            api.clear_faults();
            assert_eq!(api.objects(Kind::NetworkVolume).len(), in_the_end);
        }
    }
}

#[test]
fn a_late_write_lands_by_itself() {
    let api = Api::start();
    api.inject(Rule::on("createNetworkVolume", Fault::Status { status: 504, when: When::Late { ms: 1 } }));
    api.inject(Rule::on("listNetworkVolumes", Fault::Latency { ms: 5 }));
    api.refuses("POST", "/v2/network-volumes", volume(), 504, "upstream");
    assert_eq!(api.get("/v2/network-volumes")["networkVolumes"][0]["name"], "v");
}

#[test]
fn rules_count_and_take_turns() {
    let api = Api::start();
    api.inject(Rule::on("getAccount", Fault::LowBalance).skip(1).times(2));
    api.inject(Rule::on("any", Fault::RejectedKey).skip(1));
    api.inject(Rule::on("graphql", Fault::NoCapacity).always());
    assert_eq!([(); 5].map(|()| api.send("GET", "/v2/account", NONE).0), [200, 402, 402, 401, 200]);
}

#[test]
#[should_panic = "is not an operationId"]
fn a_mistyped_target_is_refused() {
    Api::start().inject(Rule::on("createPods", Fault::CutBody));
}

#[test]
fn random_faults_follow_their_seed() {
    let statuses = |seed| {
        let api = Api::start();
        api.chaos(Chaos { faults: vec![Fault::LowBalance, Fault::RejectedKey], ..Chaos::new(seed, 0.5) });
        [(); 20].map(|()| api.send("GET", "/v2/account", NONE).0)
    };
    let first = statuses(1);
    assert!([200, 401, 402].iter().all(|status| first.contains(status)));
    assert_eq!(first, statuses(1));
    assert_ne!(first, statuses(2));
}

#[test]
fn the_quota_reports_itself_and_then_refuses() {
    let api = Api::start();
    // A window so long that no test straddles its end.
    api.configure(|options| options.quota = vec![Quota::new(1, u32::MAX), Quota::new(9, 60)]);
    let [first, second] = [(); 2].map(|()| api.raw("GET", "/v2/account", &NONE).unwrap());
    assert_eq!(first.headers()["ratelimit-policy"], r#""4294967295s";q=1;w=4294967295, "minute";q=9;w=60"#);
    assert!(first.headers()["ratelimit"].to_str().unwrap().contains(r#", "minute";r=8;t="#));
    assert_eq!([first.status(), second.status()], [200, 429]);
    let header = |name| second.headers()[name].to_str().unwrap();
    assert!(header("ratelimit").starts_with(&format!(r#""4294967295s";r=0;t={},"#, header("retry-after"))));
    assert_eq!(api.call("GET", "/v2/account", NONE).0, 200);
}

#[test]
fn answers_are_cut_redirected_echoed_and_extended() {
    let api = Api::start();
    let meet = |fault| {
        api.inject(Rule::on("createPod", fault));
        api.raw("POST", "/v2/pods", &pod(json!({"env": {"A": "hush"}}))).unwrap()
    };
    assert!(meet(Fault::CutBody).body_mut().read_to_string().is_err());
    assert_eq!(api.objects(Kind::Pod).len(), 1);
    let elsewhere = format!("{}/elsewhere", api.url());
    assert_eq!(meet(Fault::Redirect { to: elsewhere.clone() }).headers()["location"], elsewhere);
    assert_eq!(meet(Fault::RateLimited { retry_after: 7 }).headers()["retry-after"], "7");
    let echo = read(meet(Fault::Echo { status: 400 })).1.to_string();
    assert!(echo.contains("key-1") && echo.contains("hush"));
    assert!(read(meet(Fault::NoCapacity)).1.to_string().contains("no longer any instances available"));
    assert_eq!(read(meet(Fault::PodHangs)).1["runtime"], NONE);
    assert_eq!(read(meet(Fault::NoPoolAccess)).0, 403);
    assert_eq!(read(meet(Fault::UnknownEnumValue { field: "cloud".into() })).1["cloud"], "ADDED_LATER");
    let extended = read(meet(Fault::UnknownFields)).1;
    assert!(extended["gpu"]["addedLater"].is_object());
    assert_eq!(extended["env"], json!({"A": "hush"}));

    let shy =
        format!("/v2/pods/{}", read(meet(Fault::NotFoundAfterCreate { reads: 2 })).1["id"].as_str().unwrap());
    assert_eq!([(); 3].map(|()| api.send("GET", &shy, NONE).0), [404, 404, 200]);
}

#[test]
fn lists_repeat_stall_shrink_and_omit() {
    let api = Api::start();
    let ids = api.seed_many(Kind::Pod, [pod(json!({})), pod(json!({}))]);
    let follow = |page: &Value| {
        let cursor = page["pagination"]["nextCursor"].as_str().unwrap();
        api.get(&format!(
            "/v2/pods?cursor={}",
            form_urlencoded::byte_serialize(cursor.as_bytes()).collect::<String>()
        ))
    };
    api.inject(Rule::on("listPods", Fault::EmptyPage).times(2));
    let first = api.get("/v2/pods");
    let second = follow(&first);
    assert_eq!(second["pods"], json!([]));
    assert_ne!(first["pagination"], second["pagination"]);
    assert_eq!(column(&follow(&second)["pods"], "id"), json!([ids[1], ids[0]]));

    api.inject(Rule::on("listPods", Fault::RepeatCursor).times(2));
    let first = api.get("/v2/pods");
    assert_eq!(follow(&first)["pagination"], first["pagination"]);

    api.inject(Rule::on("listPods", Fault::PageTooBig { limit: 10 }).always());
    api.inject(Rule::on("listPods", Fault::MissingFromList { id: ids[1].clone() }).always());
    api.refuses("GET", "/v2/pods", NONE, 413, "lower limit");
    assert_eq!(column(&api.get("/v2/pods?limit=10")["pods"], "id"), json!([ids[0]]));
}

#[test]
fn graphql_fails_and_log_streams_end() {
    let api = Api::start();
    let query = json!({"query": "{ myself { id } }"});
    api.inject(Rule::on("myself", Fault::GraphqlError { message: "down".into() }));
    api.refuses("POST", "/graphql", query.clone(), 200, r#""errors":[{"message":"down"}]"#);
    api.inject(Rule::on("graphql", Fault::GraphqlNull { field: "myself".into() }));
    assert_eq!(api.ok("POST", "/graphql", query), json!({"data": {"myself": null}}));

    api.seed(Kind::Pod, "p", pod(json!({})));
    api.seed_logs("p", 5);
    api.inject(Rule::on("getPodLogs", Fault::LogsClose { after: 2 }));
    assert_eq!(api.events("/v2/pods/p/logs").collect::<Vec<_>>(), ["line 1", "line 2"]);
    api.inject(Rule::on("getPodLogs", Fault::LogsBreak { after: 1 }));
    assert_eq!(api.events("/v2/pods/p/logs").take(2).collect::<Vec<_>>(), ["line 1", "broken"]);
}
