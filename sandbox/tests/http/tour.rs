//! Every operation that is served succeeds once, with an answer that the document allows.

use std::collections::BTreeSet;

use runpod_sandbox::Kind;

use crate::*;

#[test]
fn every_operation_is_served_within_the_document() {
    let api = Api::start();
    let rename = Some(json!({"name": "renamed"}));
    let arn = "arn:aws:ecr:us-east-2:123456789012:repository/team/app";
    let kinds = [
        ("pods", pod(json!({"globalNetworking": true})), rename.clone()),
        ("clusters", cluster(json!({"image": "i"})), rename.clone()),
        ("serverless", endpoint(json!({"workers": {"min": 1}})), rename.clone()),
        ("templates", json!({"name": "t", "image": "i"}), rename.clone()),
        ("network-volumes", volume(), rename.clone()),
        ("global-volumes", json!({"name": "g"}), rename),
        ("account/secrets", json!({"name": "s", "value": "1"}), Some(json!({"description": "d"}))),
        ("cost-centers", json!({"value": "team"}), Some(json!({"value": "other"}))),
        ("registries", json!({"name": "r", "username": "u", "password": "p"}), None),
    ];
    let mut created = Vec::new();
    for (collection, body, change) in kinds {
        let collection = format!("/v2/{collection}");
        let (id, path) = api.create(&collection, body);
        if let Some(change) = change {
            api.ok("PATCH", &path, change.clone());
            let read = api.get(&path);
            assert_eq!(with(read.clone(), change), read);
        }
        assert_eq!(api.get(&path)["id"], id);
        assert!(api.get(&collection).to_string().contains(&id));
        created.push((id, path));
    }
    let [(pod_id, pod), (_, cluster), (endpoint_id, endpoint), .., (_, center), _] = &created[..] else {
        panic!()
    };

    let (_, delegation) = api.create("/v2/registries/delegations", json!({"resource": arn}));
    assert_eq!(api.get("/v2/registries/delegations")["delegations"][0]["repository"], "team/app");
    api.ok("DELETE", &delegation, NONE);
    api.ok("PUT", "/v2/account/ssh-keys", json!({"keys": ["ssh-rsa B", "ssh-ed25519 A"]}));
    assert_eq!(api.get("/v2/account/ssh-keys")["keys"], json!(["ssh-ed25519 A", "ssh-rsa B"]));
    api.ok("POST", &format!("{pod}/action"), json!({"action": "restart"}));
    assert_eq!(api.get(cluster)["pods"], json!({"total": 2, "byStatus": {"RUNNING": 2}}));
    assert_eq!(api.get(&format!("{cluster}/pods"))["pods"][0]["cluster"]["role"], "SLURM_CONTROLLER");

    api.seed(Kind::Worker, "old", json!({"endpointId": endpoint_id}));
    api.seed(Kind::Build, "b1", json!({"endpointId": endpoint_id}));
    assert_eq!(
        api.get(&format!("{endpoint}/builds"))["builds"][0],
        api.get(&format!("{endpoint}/builds/b1"))
    );
    assert_eq!(column(&api.get(&format!("{endpoint}/workers"))["workers"], "isStale"), json!([false, true]));
    let releases = api.get(&format!("{endpoint}/releases"));
    assert_eq!(column(&releases["releases"], "buildId"), json!(["b1", null]));
    assert_eq!(releases["rollout"]["percentOnLatest"], 50);
    for logs in [format!("{pod}/logs"), format!("{endpoint}/workers/old/logs")] {
        assert_eq!(api.events(&logs).next().unwrap(), "create container");
    }

    let attachment = format!("{center}/POD/{pod_id}");
    api.ok("PUT", &attachment, json!(null));
    assert_eq!(api.get(pod)["costCenter"]["value"], "other");
    assert_eq!(api.get(&format!("{center}/resources"))["resources"], json!([{"id": pod_id, "type": "POD"}]));
    api.refuses("DELETE", center, NONE, 409, "still has resources");
    api.ok("DELETE", &attachment, NONE);
    api.refuses("DELETE", &attachment, NONE, 404, "not found");

    for path in ["gpus", "gpus/NVIDIA%20L4", "cpus", "cpus/cpu3c"] {
        api.get(&format!("/v2/catalog/{path}?include=AVAILABILITY&product=POD"));
    }
    for path in ["datacenters", "datacenters/EU-RO-1", "templates"] {
        api.get(&format!("/v2/catalog/{path}?include=GPU_AVAILABILITY,CPU_AVAILABILITY"));
    }
    api.get("/v2/account");
    let total = |path: &str| {
        let report = api.get(&format!("/v2/billing{path}?lastN=2"));
        assert_eq!(report["metadata"]["recordCount"], 2, "{path}");
        report["metadata"]["totals"]["totalAmount"].as_f64().unwrap()
    };
    let parts: f64 =
        ["/pods", "/serverless", "/endpoints", "/network-volumes", "/clusters"].map(total).iter().sum();
    assert!((total("") - parts).abs() < 1e-6);

    tour_tags(&api, pod_id);
    tour_reports(&api, endpoint);
    tour_organization(&api);
    let login = json!({"username": "u2", "password": "p2"});
    let (registry_id, registry) = &created[8];
    api.ok("PATCH", registry, login);
    assert_eq!(api.object(Kind::Registry, registry_id).unwrap()["hidden"]["password"], "p2");
    assert_eq!(
        api.ok("POST", &format!("{pod}/exec"), json!({"command": ["echo", "a b"]}))["stdout"],
        "a b\n"
    );
    api.refuses("GET", &format!("{}/readme", created[3].1), NONE, 404, "readme");

    for (_, path) in &created {
        api.ok("DELETE", path, NONE);
        api.refuses("GET", path, NONE, 404, "not found");
    }
    assert_eq!(api.objects(Kind::Pod).len() + api.objects(Kind::Worker).len(), 0);
    let requests = api.requests();
    let served =
        requests.iter().filter(|request| request.status < Some(300)).map(|request| &*request.operation);
    let is_served =
        |id: &&str| !["QueuedPod", "Skill", "AuthenticationAttempt"].iter().any(|it| id.contains(it));
    assert_eq!(served.collect::<BTreeSet<_>>(), runpod_sandbox::operations().filter(is_served).collect());
    assert_eq!(runpod_sandbox::operations().count(), 129);
    assert_eq!(api.violations(), [""; 0]);
}

fn tour_tags(api: &Api, pod_id: &str) {
    let pair = json!({"key": "team", "value": "ml"});
    let (id, tag) = api.create("/v2/tags", pair.clone());
    api.refuses("POST", "/v2/tags", pair, 409, "already exists");
    api.refuses("POST", "/v2/tags", json!({"key": " Runpod:x", "value": ""}), 422, "$.key");
    let tagging = format!("{tag}/resources/POD/{pod_id}");
    api.ok("PUT", &tagging, NONE);
    api.ok("PATCH", &tag, json!({"value": "ops"}));
    assert_eq!(api.get("/v2/tags")["tags"], json!([api.get(&tag)]));
    assert_eq!(api.get(&format!("{tag}/resources"))["resources"], json!([{"id": pod_id, "type": "POD"}]));
    let tagged = |value: &str| {
        let filters = json!({"tags": [{"key": "team", "values": [value]}]}).to_string();
        let encoded: String = form_urlencoded::byte_serialize(filters.as_bytes()).collect();
        column(&api.get(&format!("/v2/pods?filters={encoded}"))["pods"], "tags")
    };
    assert_eq!(tagged("ops"), json!([[{"id": id, "key": "team", "value": "ops"}]]));
    assert_eq!(tagged("ml"), json!([]));
    api.ok("DELETE", &tagging, NONE);
    api.refuses("DELETE", &tagging, NONE, 404, "POD/");
    api.ok("DELETE", &tag, NONE);

    let on_pod = |value: u32| json!({"key": "n", "value": value.to_string(), "resources": [{"id": pod_id, "type": "POD"}]});
    api.seed_many(Kind::Tag, (0..25).map(on_pod));
    api.refuses("POST", "/v2/tags", on_pod(25), 409, "25 tags");
}

fn tour_reports(api: &Api, endpoint: &str) {
    assert_eq!(api.get("/v2/account/limits")["spendRate"]["current"], 3.45);
    assert_eq!(api.get("/v2/billing/balance")["billingMode"], "PREPAID");
    assert_eq!(
        column(&api.get("/v2/audit-logs?actions=createPod")["auditLogs"], "resourceType"),
        json!(["pods"])
    );
    for (report, field) in [("requests", "retries"), ("cold-starts", "count"), ("workers", "idle")] {
        assert_eq!(api.get(&format!("{endpoint}/metrics/{report}"))["records"][0][field], 2);
    }
    for readme in ["templates/runpod-vllm", "catalog/templates/runpod-vllm", "catalog/repos/repo-vllm"] {
        assert!(api.get(&format!("/v2/{readme}/readme")).as_str().unwrap().ends_with("vLLM"));
    }
    let first = api.get("/v2/catalog/templates?limit=1&orderBy=POPULAR&orderDirection=ASC");
    assert_eq!(
        (&first["templates"][0]["id"], &first["pagination"]["hasNextPage"]),
        (&json!("runpod-vllm"), &json!(true))
    );
    assert_eq!(api.get("/v2/catalog/templates/runpod-torch-line")["versions"][0]["version"], "2.8");
    assert_eq!(
        column(&api.get("/v2/catalog/repos?search=IMAGE%20models")["repos"], "id"),
        json!(["repo-painter"])
    );
    assert_eq!(api.get("/v2/catalog/repos/repo-vllm")["latestRelease"]["deploy"]["gpuCount"], 1);
    api.refuses("GET", "/v2/catalog/repos?unknown=1", NONE, 422, "unknown parameter");
}

fn tour_organization(api: &Api) {
    let at = |path: &str| format!("/v2/organization{path}");
    api.refuses("GET", &at(""), NONE, 404, "organization");
    api.configure(|options| options.organization = true);
    api.refuses("GET", "/v2/account/limits", NONE, 403, "organization");
    assert_eq!(api.get(&at(""))["role"]["id"], "builtin:admin");
    api.refuses("DELETE", &at("/users/user_sandbox"), NONE, 409, "last admin");
    assert_eq!(
        api.get(&at("/roles/capabilities?family=POD&verb=READ"))["families"],
        json!([{"family": "POD", "verbs": ["READ"]}])
    );

    let (role_id, role) = api.create(&at("/roles"), json!({"name": "r", "capabilities": ["POD:READ"]}));
    let (_, group) = api.create(&at("/groups"), json!({"name": "g"}));
    let (_, invite) = api.create(&at("/invites"), json!({"email": "A@example.com", "role": {"id": role_id}}));
    for named in [&role, &group] {
        api.ok("PATCH", named, json!({"name": " new "}));
        assert_eq!(api.get(named)["name"], "new");
    }
    api.refuses("DELETE", &role, NONE, 409, "in use");
    assert_eq!(api.get(&at("/invites"))["invites"], json!([api.get(&invite)]));
    assert_eq!(api.get(&at("/roles"))["roles"][4]["id"], role_id);

    api.seed(Kind::Member, "u", json!({"email": "u@example.com"}));
    let (member, membership) = (at("/users/u"), format!("{group}/members/u"));
    api.ok("PATCH", &member, json!({"role": {"id": role_id}}));
    api.ok("PUT", &membership, NONE);
    assert_eq!(api.get(&member)["groups"][0]["name"], "new");
    assert_eq!(api.get(&at("/users"))["users"][1]["role"]["type"], "custom");
    assert_eq!(api.get(&at("/groups"))["groups"][0]["memberCount"], 1);
    assert_eq!(api.get(&format!("{group}/members"))["members"][0]["email"], "u@example.com");
    for path in [membership, member, invite, role, group] {
        api.ok("DELETE", &path, NONE);
        api.refuses("DELETE", &path, NONE, 404, "not found");
    }
}
