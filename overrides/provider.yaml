name: runpod
source: runpod/runpod
version: 2.1.0
description: >-
  Manages Runpod's Pods, Serverless endpoints, clusters, volumes, templates and credentials. This is an
  independent implementation that takes any configuration written for Runpod's own provider 2.0.

spec: ../spec/runpod-v2.yaml
published: https://api.runpod.io/v2/openapi.json
overlay: ../spec/overlay.yaml
examples: ../examples
guides: ../guides

graphql_path: /graphql
environment:
  base_url: RUNPOD_API_BASE_URL
uses: [listTags, createTag, attachTagResource, detachTagResource, listCostCenters, attachCostCenterResource,
  detachCostCenterResource]
settings:
  allowed_account_ids:
    type: list(string)
    local: true
    description: The only accounts whose keys the provider may use. The check needs the scope `account:read`.
  default_tags:
    type: map(string)
    local: true
    description: Tags for every Pod, cluster, Serverless endpoint and network volume. A resource's own `tags` win.
  default_cost_center:
    type: string
    local: true
    description: >-
      The name or id of the cost center for every Pod, cluster, Serverless endpoint and network volume that is in no
      other. A `runpod_cost_center_attachment` wins.
  max_hourly_cost:
    type: number
    local: true
    checks: { min: 0 }
    description: >-
      A budget in USD an hour. A plan fails if it raises the sum of `hourly_cost` over this provider's resources
      past it, or if it may do so and a price is unknown. It needs the scope `catalog:read`.
  pod_proxy_url:
    type: string
    local: true
    checks: { pattern: '^https?://.*(\{id\}.*\{port\}|\{port\}.*\{id\})' }
    description: >-
      Where a Pod's HTTP port is reached, with `{id}` and `{port}` in it, for `proxy_urls` and `ready_port`. Unless
      it is set, `https://{id}-{port}.proxy.runpod.net`.
  rest_v1_url:
    type: string
    local: true
    description: Has no effect.
    deprecated: The provider never calls REST v1. Remove this argument.
rules:
  - refuse: { base_url: { pattern: '(?i)^https?://rest\.runpod\.io|/v1/?$' } }
    statement: "`base_url` can't name REST v1, as it did in 1.x."
    message: >-
      `base_url` names REST v1, as it did in 1.x, but this provider speaks only REST v2. Remove the argument.
  - refuse: { base_url: { pattern: '/v2/?$' } }
    statement: "`base_url` can't end in /v2, which the provider adds."
    message: "`base_url` must not end in /v2, since the provider adds that itself."

errors:
  own: { title: present, status: present }
  detail: detail
  list: errors
  field_prefix: "$."
  gone: [404]
  orphan_risk: may be billing
  # Only the limits of a plan have error codes. A lack of capacity shows in the wording, of which there are several.
  hints:
    lack_of_capacity: &no_capacity
      status: 400
      contains: no longer any instances available
      attributes: [gpu_type_id, cpu_type_id]
      advice: >-
        Runpod has no capacity for this right now. Try again later, give a Pod `fallback_gpu_type_ids`, or loosen
        `data_center_ids`, `cloud` and the CUDA versions. The `runpod_gpu_types` data source reports stock.
    small_host: { <<: *no_capacity, contains: does not have the resources to deploy }
    full_host:
      status: 400
      contains: not enough free GPUs on the host machine
      attributes: [desired_state, action]
      advice: >-
        A stopped Pod stays on its host, which has no capacity now. Try again later, or replace the Pod with
        `terraform apply -replace`, which loses whatever is not on a network or global volume.
    locked:
      status: 400
      contains: is locked
      advice: Apply `locked = false` by itself first, or unlock the Pod in the Runpod console.
    gpu_limit:
      status: 409
      contains: GPU_CONCURRENCY_EXCEEDED
      attributes: [gpu_type_id]
      advice: >-
        The account's plan limits how many GPUs, or how many high-performance GPUs, run at once, so trying again
        won't help. Stop other Pods, ask for fewer or smaller GPUs, or raise the plan.
    cpu_limit:
      status: 409
      contains: CPU_CONCURRENCY_EXCEEDED
      attributes: [vcpu_count]
      advice: >-
        The account's plan limits how many vCPUs run at once, so trying again won't help. Stop other CPU Pods, ask
        for fewer vCPUs, or raise the plan.
    node_limit:
      status: 409
      contains: INSTANT_CLUSTER_NODE_LIMIT_EXCEEDED
      attributes: [pod_count]
      advice: The account's plan limits the nodes of a cluster, so trying again won't help. Ask for fewer, or raise the plan.
    flashboot_limit:
      status: 409
      contains: FLASHBOOT_ENDPOINT_LIMIT_EXCEEDED
      attributes: [flashboot]
      advice: >-
        The account's plan limits how many endpoints use FlashBoot, so trying again won't help. Turn it off here or
        on another endpoint, or raise the plan.
    size_limit:
      status: 409
      contains: NETWORK_VOLUME_SIZE_EXCEEDED
      attributes: [size]
      advice: The account's plan limits the size of a volume, so trying again won't help. Ask for less, or raise the plan.
    unlisted_limit:
      status: 409
      contains: _EXCEEDED
      advice: This is past a limit of the account's plan, so trying again won't help. Use less, or raise the plan.
    low_balance:
      status: 402
      advice: The account's balance is too low. Add credit in the Runpod console, then apply again.
    bad_key:
      status: 401
      advice: The API key was refused. Check `api_key` or RUNPOD_API_KEY, and that the key has not been revoked.
    forbidden:
      status: 403
      advice: A new API key has no scope. Check this one's in the Runpod console, and that the account may use this hardware.

catalogs:
  gpu_types: { noun: GPU type, list: listGpuTypes, value: id, labels: [name] }
  gpu_pools: { noun: GPU pool, list: listGpuTypes, value: pool, labels: [id, name] }
  cpu_types: { noun: CPU flavor, list: listCpuTypes, value: id, labels: [name] }
  data_centers: { noun: data center, list: listDataCenters, value: id, labels: [name] }

left_out:
  getTag: The list of tags has the same fields.
  updateTag: A tag is shared, so changing one would change every object that has it.
  deleteTag: A tag is shared, so deleting one would take it from every object that has it.
  listQueuedPods: &queued A queued Pod has no id until it is deployed, which can take weeks, so the provider queues none.
  getQueuedPod: *queued
  deleteQueuedPod: *queued
  listCatalogSkills: &skill Skills are guides for AI agents, and nothing is deployed from them.
  getCatalogSkill: *skill
  getCatalogSkillReadme: *skill
  getCatalogSkillVariant: *skill
  createAuthenticationAttempt: &signup Signing up needs a code from an email, and comes before there is an API key.
  verifyAuthenticationAttempt: *signup
  resendAuthenticationAttempt: *signup

was: { name: 1.x, before: "2.0", kept: [api_key] }
removed:
  base_url:
    only: refused_values
    harmless: [https://rest.runpod.io/v1, https://rest.runpod.io/v1/]
    advice: >-
      It named REST v1 and now names REST v2, without a version in the path. Delete it unless you use a proxy.
      RUNPOD_API_BASE_URL has taken the place of RUNPOD_BASE_URL.
  resources:
    endpoint_job: Submit jobs from your application, and delete this block.
    endpoint_worker: Set the endpoint's `workers_min` and `workers_max` instead, and delete this block.
  data_sources:
    endpoint_jobs: Ask the endpoint's own `request_urls` about jobs, and delete this block.
    endpoint_job_logs: Read `runpod_endpoint_worker_logs` instead.
