description: An autoscaling pool of workers behind a job queue or a load balancer.
category: Serverless
operations: { create: createEndpoint, read: getEndpoint, update: updateEndpoint, delete: deleteEndpoint, list: listEndpoints }
filters:
  name: name
  tags: { field: tags, pairs: { key: key, value: value } }
newest_first: true
gauges_renewed_by: version
# An update waits for its rollout: see provider/src/behaviour/rollout.rs.
timeouts: { create: 5m, update: 20m }

rules:
  - exactly_one_of: [gpu_pools, cpu]
  - at_least_one_of: [image, template_id]
  - { at_most_one_of: [allowed_cuda_versions, min_cuda_version], stored: true }
  - { at_most_one_of: [network_volumes, global_volumes], stored: true }
  - when: { endpoint_type: LOAD_BALANCER }
    require: { scaling_type: REQUEST_COUNT }
  - refuse: { workers_max: { below: workers_min } }
  - when: { gpu_pools: present }
    refuse: { compute_type: CPU }
  - when: { cpu: present }
    refuse: { compute_type: GPU }

attributes:
  endpoint_type: { api: type, was: { implied: QUEUE } }
  timeout: { send_default: true, was: execution_timeout_ms }
  flashboot: { send_default: true, was: { convert: { switch: { when_true: FLASHBOOT, when_false: "OFF" } }, never_read: true } }

  template_id: { description: The Serverless template that gives the container settings which the endpoint doesn't set. Changes to it are deployed. }
  follow_template:
    type: bool
    local: true
    description: >-
      Whether a change to the template is deployed to this endpoint, in each setting that the endpoint doesn't
      set itself. It is, unless this is `false`.
  # A new template overwrites the container's settings, unless they are sent beside it.
  image: { follows: [template_id], send_with: [template_id], was: image_name }
  args: { follows: [template_id], send_with: [template_id], clear: "", may_be_json: true, unquoted: true }
  disk: { follows: [template_id], send_with: [template_id], was: container_disk_in_gb }
  ports: { follows: [template_id], send_with: [template_id], unordered: true }
  registry: { follows: [template_id], send_with: [template_id] }
  env:
    was: &unset { convert: blank_is_unset }
    follows: [template_id]
    send_with: [template_id]
    merge: { configured_flag: env_configured, refilled_by: { operation: getTemplate, keys: { id: template_id } } }
    write_only: true

  gpu_pools:
    unordered: true
    catalog: gpu_pools
    replace_when: { cpu: present }
    was:
      <<: &gpu_types
        from: [gpu_type_ids, { name: gpu_type_id, convert: one }]
        unless: { compute_type: CPU }
      groups: &pools { data_source: gpu_types, list: gpu_types, key: id, group: pool }
  # Pools that are sent alone clear the exclusions.
  excluded_types:
    api: gpu.excludedTypes
    was: { <<: *gpu_types, others: *pools }
    only_when: &gpu { gpu_pools: present }
    send_with: [gpu_pools]
    catalog: gpu_types
    unordered: true
    trimmed: true
    null_if_empty: true
  gpu_count: { api: gpu.count, send_default: true, costly: true, only_when: *gpu, was: &unset_on_cpu { <<: *unset, unless: cpu } }
  allowed_cuda_versions: { api: gpu.allowedCudaVersions, only_when: *gpu, unordered: true, was: *unset_on_cpu }
  min_cuda_version: { api: gpu.minCudaVersion, only_when: *gpu, clear: "", null_if_empty: true, was: *unset_on_cpu }
  cpu:
    replace_when: *gpu
    was:
      from:
        - { name: cpu_flavor_ids, as: cpu_type_id, convert: blank_is_unset }
        - { name: vcpu_count, as: vcpu_count, implied: 2 }
      unless: gpu_pools
    attributes:
      cpu_type_id: { api: id, catalog: cpu_types }
      vcpu_count: { checks: { power_of_two: true } }
    ignore:
      memory: Follows from the flavor.
  # The API may take a missing list for an empty one.
  data_center_ids: { unordered: true, catalog: data_centers, send_with: ["*"], was: *unset }

  scaling_type: { api: scaling.type, was: { name: scaler_type, implied: QUEUE_DELAY } }
  scaling_value:
    was: { name: scaler_value, implied: 4 }
    api: [scaling.queueDelay, scaling.requestCount]
    required: true
    description: The seconds that a job may queue, or the requests for each worker, before a worker is added.
  workers_min: { api: workers.min, send_default: true, costly: true }
  workers_max: { api: workers.max, send_default: true, costly: true }
  idle_timeout:
    send_default: true
    costly: true
    api: workers.idleTimeout
    only_when: [{ endpoint_type: LOAD_BALANCER }, { scaling_type: QUEUE_DELAY }]
    follows: [scaling_type]
    was: { unless: { scaling_type: REQUEST_COUNT }, note: The API does not apply it there. }
  init_timeout: { api: workers.initTimeout }

  network_volumes:
    api: mounts.network.*.volumeId
    unordered: true
    was:
      from:
        - { name: network_volume_id, convert: one, read_as: "" }
        - { name: network_volume_ids, convert: blank_is_unset }
  global_volumes: { api: mounts.global.*.volumeId, only_when: *gpu }

  tags: { type: map(string), local: true, description: "Tags, which lie over the provider's `default_tags`. Those set elsewhere are left alone." }
  tags_all: { type: map(string), dead: true, description: "`tags` and the provider's `default_tags` together, or null if there are none." }
  default_cost_center: { type: string, dead: true, description: "The provider's setting, which applies unless the object is in another cost center." }
  hourly_cost:
    type: number
    dead: true
    description: >-
      The list price of `workers_max` busy workers on its dearest hardware, in USD an hour. It leaves out storage.
      Null if the catalog gives no price.
  hourly_cost_floor:
    type: number
    dead: true
    description: Like `hourly_cost`, for `workers_min` workers on its cheapest hardware.
  openai_base_url:
    type: string
    dead: true
    description: The base URL for an OpenAI client, if the worker speaks that API as vLLM's does. Null for a load balancer.
  created_at: { stable: true }
  request_urls:
    stable: true
    attributes:
      # HEALTH_CHECK_PATH moves a load balancer's.
      health: { follows: [env, template_id] }

  compute_type:
    was: *unset
    type: string
    local: true
    checks: { one_of: [GPU, CPU] }
    cases: { GPU: *gpu, CPU: { cpu: present } }
    description: Whether the workers have GPUs.
    deprecated: It only repeats which of `gpu_pools` and `cpu` is set. Remove it.
  gpu_type_priority: &priority
    was: *unset_on_cpu
    type: string
    local: true
    only_when: *gpu
    description: Has no effect.
    deprecated: No API sets the order in which hardware is tried, so this is stored and never sent. Remove it.
  cpu_flavor_priority: { <<: *priority, only_when: { cpu: present }, was: { <<: *unset, unless: gpu_pools } }
  template_version:
    type: number
    dead: true
    description: Always null.
    deprecated: No API reports it. The `runpod_endpoint_releases` data source has the releases.
  users:
    api: userId
    type: list(string)
    stable: true
    description: The id of the owner, as a list of one.
    deprecated: Use `user_id` of the `runpod_serverless_endpoint` data source.
  version:
    deprecated: &use_workers Use the `runpod_endpoint_workers` data source.
  workers:
    shim: listEndpointWorkers.workers
    live: true
    gauge: true
    deprecated: *use_workers
    attributes:
      id: { api: id }
      pod_id: { api: id, description: The same as `id`. }
      status: {}
      start_time: { api: startedAt }
      uptime_ms: { api: uptimeSeconds, scale: 1000, description: "How long it has run, in whole seconds times 1000." }
      last_busy_ms: { type: number, dead: true, description: Always null. }
    ignore:
      "*": The `runpod_endpoint_workers` data source has the rest.

ignore:
  entrypoint: &in_args The API stores it inside `args`.
  cmd: *in_args
  networkVolumes: An older spelling of `mounts.network`.
  tags: The provider shows only those that it manages.
  costCenter: Managed by `runpod_cost_center_attachment`.

was:
  name: endpoint
  find_by: [name, workers_max, workers_min, created_at]
  kept: [id, name, created_at, template_id, template_version, users, version, workers, workers_max, workers_min]
removed:
  cloud_type: An endpoint has no cloud tier. Delete it.
