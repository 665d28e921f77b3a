//! Every operation of the document succeeds once, with an answer that the document allows.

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

    for (_, path) in &created {
        api.ok("DELETE", path, NONE);
        api.refuses("GET", path, NONE, 404, "not found");
    }
    assert_eq!(api.objects(Kind::Pod).len() + api.objects(Kind::Worker).len(), 0);
    let requests = api.requests();
    let served =
        requests.iter().filter(|request| request.status < Some(300)).map(|request| &*request.operation);
    assert_eq!(served.collect::<BTreeSet<_>>(), runpod_sandbox::operations().collect());
    assert_eq!(api.violations(), [""; 0]);
}
