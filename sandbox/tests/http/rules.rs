//! Validation, paging, and the rules of everything but Pods.

use runpod_sandbox::Kind;

use crate::*;

#[test]
fn bad_requests_get_the_documented_errors() {
    let api = Api::start();
    let problem = json!({
        "title": "Unprocessable Entity", "status": 422, "detail": "Request validation failed.",
        "errors": ["$: missing property 'image'"],
    });
    assert_eq!(api.send("POST", "/v2/templates", json!({"name": "t"})), (422, problem));
    api.refuses("POST", "/v2/pods", pod(json!({"imageName": "i"})), 422, "imageName");
    api.refuses("POST", "/v2/pods", pod(json!({"ports": [22]})), 422, "$.ports[0]");
    api.refuses("POST", "/v2/pods", pod(json!({"args": "x".repeat(102_400)})), 413, "102400");
    api.refuses("PUT", "/v2/pods", json!({}), 405, "PUT");
    api.get("/v2/pods?unknown=1");

    let lost = api.raw("GET", "/v2/v2/pods", &NONE).unwrap();
    assert_eq!(lost.status(), 404);
    assert_eq!(lost.headers()["content-type"], "application/problem+json");
    assert_eq!(send("GET", &format!("{}/v2/pods", api.url()), &[], &NONE).unwrap().status(), 401);
    api.configure(|options| options.api_key = Some("key-2".into()));
    api.refuses("GET", "/v2/pods", NONE, 401, "API key");
}

#[test]
fn an_answer_that_breaks_the_document_is_a_recorded_500() {
    let api = Api::start();
    api.seed(Kind::Endpoint, "e", endpoint(json!({})));
    api.seed(Kind::Worker, "w", json!({"endpointId": "e", "gpuCount": "many"}));
    api.refuses("GET", "/v2/serverless/e/workers", NONE, 500, "$.workers[0].gpuCount");
    assert_eq!(api.violations().len(), 1);
}

#[test]
fn pages_run_newest_first_and_a_cursor_fits_only_its_list() {
    let api = Api::start();
    let ids = api.seed_many(Kind::NetworkVolume, (0..5).map(|_| volume()));
    api.configure(|options| options.page_size = 3.try_into().ok());
    let first = api.get("/v2/network-volumes?limit=2");
    assert_eq!(column(&first["networkVolumes"], "id"), json!([ids[4], ids[3]]));
    let cursor = first["pagination"]["nextCursor"].as_str().unwrap();
    let encoded: String = form_urlencoded::byte_serialize(cursor.as_bytes()).collect();
    api.remove(Kind::NetworkVolume, &ids[3]);
    let last = api.get(&format!("/v2/network-volumes?cursor={encoded}"));
    assert_eq!(column(&last["networkVolumes"], "id"), json!([ids[2], ids[1], ids[0]]));
    assert_eq!(last["pagination"], json!({"hasNextPage": false, "nextCursor": null}));
    assert_eq!(api.get("/v2/network-volumes")["pagination"]["hasNextPage"], true);
    api.refuses("GET", &format!("/v2/pods?cursor={encoded}"), NONE, 422, "cursor");
    api.refuses("GET", &format!("/v2/network-volumes?cursor={cursor}"), NONE, 422, "cursor");
}

#[test]
fn an_endpoint_patch_clears_what_it_leaves_out() {
    let api = Api::start();
    let gpu = json!({
        "pools": ["AMPERE_24", "ADA_48_PRO"], "excludedTypes": [" NVIDIA L40"], "minCudaVersion": "12.1",
    });
    let (_, path) =
        api.create("/v2/serverless", endpoint(json!({"gpu": gpu, "dataCenterIds": ["US-KS-2", "EU-RO-1"]})));
    let created = api.get(&path);
    assert_eq!(created["dataCenterIds"], json!(["EU-RO-1", "US-KS-2"]));
    assert_eq!(created["gpu"]["pools"], json!(["ADA_48_PRO", "AMPERE_24"]));
    assert_eq!(created["gpu"]["excludedTypes"], json!(["NVIDIA L40"]));

    let scaling = json!({"type": "REQUEST_COUNT", "requestCount": 1});
    let patched = api.ok("PATCH", &path, json!({"gpu": {"pools": ["ADA_48_PRO"]}, "scaling": scaling}));
    assert_eq!((patched["gpu"].get("excludedTypes"), &patched["dataCenterIds"]), (None, &json!([])));
    assert_eq!(patched["workers"], json!({"min": 0, "max": 3, "initTimeout": null}));
    api.refuses("PATCH", &path, json!({"workers": {"idleTimeout": 5}}), 422, "idleTimeout");
    for (change, words) in [
        (json!({"gpu": {"allowedCudaVersions": ["12.4"]}}), "mutually exclusive"),
        (json!({"gpu": {"pools": ["ADA_24"], "excludedTypes": ["NVIDIA L40"]}}), "not a GPU type in"),
        (json!({"gpu": {"pools": ["ADA_24"], "excludedTypes": [GPU]}}), "leaves no GPU type"),
        (json!({"cpu": [{"id": "cpu3c", "vcpuCount": 2}]}), "between GPU and CPU"),
        (json!({"image": "1.dkr.ecr.us-east-2.amazonaws.com/app:1"}), "delegation"),
    ] {
        api.refuses("PATCH", &path, change, 400, words);
    }
    assert_eq!(api.get(&path), patched);
}

#[test]
fn cpu_pods_and_load_balancers_read_back_in_their_own_shapes() {
    let api = Api::start();
    let cpu = json!({"id": "cpu3g", "vcpuCount": 4});
    assert_eq!(
        api.ok("POST", "/v2/pods", json!({"name": "p", "image": "i", "disk": 5, "cpu": cpu}))["cpu"]["memory"],
        16
    );
    let scaling = json!({"type": "REQUEST_COUNT", "requestCount": 1});
    let body = json!({"name": "e", "image": "i", "type": "LOAD_BALANCER", "scaling": scaling, "cpu": [cpu]});
    let created = api.ok("POST", "/v2/serverless", body);
    assert_eq!(
        created["requestUrls"]["health"],
        format!("https://{}.api.runpod.ai/ping", created["id"].as_str().unwrap())
    );
    assert_eq!(created.get("gpu"), None);
}

#[test]
fn names_are_unique_and_objects_in_use_are_not_deleted() {
    let api = Api::start();
    let credential = json!({"name": "r", "username": "u", "password": "p"});
    let (registry, registry_path) = api.create("/v2/registries", credential.clone());
    api.refuses("POST", "/v2/registries", credential, 400, "unique");
    let (template, template_path) =
        api.create("/v2/templates", json!({"name": "t", "image": "i", "registry": registry}));
    api.refuses("POST", "/v2/templates", json!({"name": "t", "image": "i"}), 400, "unique");
    api.create("/v2/account/secrets", json!({"name": "token", "value": "1"}));
    api.refuses("POST", "/v2/account/secrets", json!({"name": "TOKEN", "value": "1"}), 409, "exists");

    api.refuses("POST", "/v2/clusters", cluster(json!({"templateId": template, "disk": 5})), 400, "disk");
    let (_, cluster) = api.create("/v2/clusters", cluster(json!({"templateId": template})));
    assert_eq!(api.get("/v2/pods")["pods"], json!([]));
    let member = api.get("/v2/pods?includeClusterPods=true")["pods"][0]["id"].clone();
    api.refuses("DELETE", &format!("/v2/pods/{}", member.as_str().unwrap()), NONE, 409, "cluster");
    api.refuses("DELETE", &template_path, NONE, 400, "in use");
    api.refuses("DELETE", &registry_path, NONE, 400, "in use");
    api.ok("DELETE", &cluster, NONE);
    api.ok("DELETE", &registry_path, NONE);
    assert_eq!(api.get(&template_path)["registry"], NONE);
    assert_eq!(api.get("/v2/templates/runpod-torch")["public"], true);
    api.refuses("DELETE", "/v2/templates/runpod-torch", NONE, 404, "template not found");

    let (global, global_path) = api.create("/v2/global-volumes", json!({"name": " g "}));
    assert_eq!(api.get(&global_path)["name"], "g");
    api.create("/v2/serverless", endpoint(json!({"mounts": {"global": [{"volumeId": global}]}})));
    api.refuses("DELETE", &global_path, NONE, 409, "mounted");
    api.configure(|options| options.volume_lock_ms = HOUR_MS);
    let (_, young) = api.create("/v2/network-volumes", with(volume(), json!({"size": 20})));
    api.refuses("DELETE", &young, NONE, 409, "retry after");
    api.refuses("PATCH", &young, json!({"size": 10}), 400, "cannot be reduced");
}

#[test]
fn the_catalog_filters_and_reports_stock() {
    let api = Api::start();
    api.set_stock("NVIDIA L4", Some(3));
    let l4 = |filters: &str| {
        api.get(&format!("/v2/catalog/gpus/NVIDIA%20L4?include=AVAILABILITY&product=POD&{filters}"))
    };
    assert_eq!(l4("")["availability"], "LOW");
    assert_eq!(l4("count=4")["availability"], "NONE");
    assert_eq!(column(&l4("countryCodes=RO,SE")["dataCenters"], "id"), json!(["EU-RO-1", "EU-SE-1"]));
    assert_eq!(column(&l4("minCudaVersion=12.10")["cudaVersions"], "version"), json!(["13.0"]));
    api.refuses("GET", "/v2/catalog/gpus?include=AVAILABILITY", NONE, 400, "product");
    api.refuses("GET", "/v2/catalog/gpus?count=2", NONE, 400, "valid only with");
    let centers = api.get("/v2/catalog/datacenters?regions=EUROPE&globalNetwork=false");
    assert_eq!(column(&centers["dataCenters"], "id"), json!(["EUR-IS-1"]));
}

#[test]
fn billing_widens_to_whole_buckets_and_wants_both_times() {
    let api = Api::start();
    api.seed(Kind::Pod, "p", pod(json!({})));
    let report = api
        .get("/v2/billing/pods?bucketSize=week&startTime=2025-01-01T10:00:00Z&endTime=2025-01-06T00:00:00Z");
    let record = json!({
        "podId": "p", "startTime": "2024-12-30T00:00:00Z", "endTime": "2025-01-06T00:00:00Z",
        "gpuAmount": 115.92, "cpuAmount": 0.0, "diskAmount": 0.84, "totalAmount": 116.76,
    });
    assert_eq!(report["records"], json!([record]));
    assert_eq!(api.get("/v2/billing/pods?podId=other")["records"], json!([]));
    api.refuses("GET", "/v2/billing?endTime=2025-01-06T00:00:00Z", NONE, 400, "together");
    api.refuses("GET", "/v2/billing?lastN=9000000000", NONE, 400, "range");
}
