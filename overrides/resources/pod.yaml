description: A container on GPUs or CPUs. It bills by the minute while it runs, and for its disks while it is stopped.
category: Pods
operations: { create: createPod, read: getPod, update: updatePod, delete: deletePod, list: listPods }
newest_first: true
list_omits: [runtime, ssh.direct]
gauges_renewed_by: started_at
gone_when: { status: TERMINATED }
filters:
  name: name
  status: status
  tags: { field: tags, pairs: { key: key, value: value } }

# The API says RUNNING before the container is up. Only `runtime` proves it, and provider/src/behaviour/runs tells
# whether that is the new run's.
wait:
  - when: { desired_state: EXITED }
    until: { status: [EXITED, ERROR] }
  - when: { desired_state: RUNNING }
    until: &up { status: RUNNING, runtime: present }
    fail: { status: ERROR }
  - until: [*up, { status: EXITED }]
    fail: { status: ERROR }
timeouts: { create: 20m, update: 20m, delete: 5m }
keep_trying:
  argument: wait_for_capacity
  on: [lack_of_capacity, small_host, full_host]
  description: >-
    Whether a create or a start that finds no capacity keeps trying until its timeout. A create goes through
    `fallback_gpu_type_ids` each time.
deletion_protection: true

data_loss:
  message: Its container disk and any persistent disk are deleted with it; network and global volumes are kept.
disruption: That restarts the Pod and wipes its container disk; volumes are kept.

rules:
  - exactly_one_of: [gpu_type_id, cpu_type_id]
  - at_least_one_of: [image, template_id]
  - together: [cpu_type_id, vcpu_count]
  - at_most_one_of: [allowed_cuda_versions, min_cuda_version]
  - at_most_one_of: [network_volumes, persistent_volume]
  - at_most_one_of: [global_volumes, persistent_volume]
  - when: { cpu_type_id: present }
    refuse: { global_networking: true }
    message: Global networking needs a GPU Pod.

attributes:
  name: { was: { name: name, implied: my pod, never_read: true } }
  image: { disruptive: true, was: { name: image_name, convert: blank_is_unset, never_read: true } }
  args:
    unquoted: true
    disruptive: true
    clear: ""
    may_be_json: true
    was:
      from:
        - { name: docker_args, convert: blank_is_unset, never_read: true }
        - { name: docker_start_cmd, convert: { command: docker_entrypoint } }
        - { name: docker_entrypoint, convert: entrypoint }
  disk:
    description: Size of the container disk in GB, which a restart wipes. Left out, a new Pod gets its template's, or 50 if it has no template.
    disruptive: true
    was: { name: container_disk_in_gb, convert: blank_is_unset }
  registry: { disruptive: true }
  ports:
    disruptive: true
    unordered: true
    was: { convert: { split: "," }, implied: [8888/http, 22/tcp], implied_unless: template_id, never_read: true }
  cloud:
    send_default: true
    was: { name: cloud_type, convert: { words: { ALL: ~ } }, never_read: true, note: A Pod keeps its cloud if this is unset. }
  env:
    was: { convert: key_values, never_read: true }
    disruptive: true
    merge: { configured_flag: env_configured }
    hidden_keys: [JUPYTER_PASSWORD]
    write_only: true
  docker_entrypoint: { api: entrypoint, computed: true, follows: [args], repeats: args, description: The entrypoint that a template's `args` gives. }
  docker_start_cmd: { api: cmd, computed: true, follows: [args], repeats: args, description: The command that a template's `args` gives. }
  # An update can apply another template, but only over the old one's settings.
  template_id: { immutable: true, was: { convert: blank_is_unset } }
  # The API derives this from the Pod having an address, which it gets at its next start.
  global_networking: { api: globalNetworking, read: globalNetworking.enabled, send_default: true, pending_until: started_at }
  tags: { type: map(string), local: true, description: "Tags, which lie over the provider's `default_tags`. Those set elsewhere are left alone." }
  tags_all: { type: map(string), dead: true, description: "`tags` and the provider's `default_tags` together, or null if there are none." }
  default_cost_center: { type: string, dead: true, description: "The provider's setting, which applies unless the object is in another cost center." }
  locked: { default: false, send_default: true, lock: true, description: "Whether the Pod is protected from being stopped, restarted, replaced or destroyed." }
  desired_state:
    type: string
    description: The run state to keep the Pod in. Unset, Terraform neither starts nor stops it.
    transitions:
      status: status
      to:
        RUNNING: { from: [EXITED, ERROR], call: { operation: podAction, send: { action: start } } }
        EXITED:
          from: [RUNNING, PROVISIONING, STARTING]
          call: { operation: podAction, send: { action: stop } }
          data_loss: Stopping a Pod wipes its container disk; volumes are kept.

  gpu_type_id:
    api: gpu.id
    catalog: gpu_types
    fallback: { alternatives: fallback_gpu_type_ids, outcome: allocated_gpu_type_id, on: lack_of_capacity }
  # Left out, the count matches no machine, whatever its documented default.
  gpu_count: { api: gpu.count, send_default: true, only_when: &gpu { gpu_type_id: present } }
  allowed_cuda_versions: { api: gpu.allowedCudaVersions, unordered: true, only_when: *gpu }
  min_cuda_version: { api: gpu.minCudaVersion, only_when: *gpu }
  min_ram_per_gpu: { api: gpu.minRamPerGpu, only_when: *gpu }
  min_vcpu_count_per_gpu: { api: gpu.minVcpuCountPerGpu, only_when: *gpu }
  cpu_type_id: { api: cpu.id, catalog: cpu_types }
  vcpu_count: { api: cpu.vcpuCount, checks: { power_of_two: true } }
  data_center_ids: { unordered: true, catalog: data_centers }

  persistent_volume:
    api: mounts.persistent
    was:
      from:
        - { name: volume_in_gb, as: size, convert: blank_is_unset, implied: 20, read_as: 0 }
        - &mount_path { name: volume_mount_path, as: path, implied: /workspace, never_read: true }
      unless: network_volumes
    only_when: *gpu
    disruptive: true
    attributes:
      size: { grow_only: true }
    ignore:
      remove: The API always refuses it.
  global_volumes: &volumes
    api: mounts.global
    edits: { key: volume_id, remove: remove }
    null_if_empty: true
    disruptive: true
    # The persistent disk can never be removed, and no volume may stand beside it.
    replace_when: { persistent_volume: present }
  network_volumes:
    <<: *volumes
    api: mounts.network
    checks: { unique_by: path }
    was:
      from:
        - { name: network_volume_id, as: volume_id, convert: one }
        - { name: network_volume_ids, as: volume_id, convert: blank_is_unset }
        - *mount_path

  ready_port:
    type: string
    local: true
    checks: { pattern: '^[0-9]+/(http|tcp)$' }
    description: >-
      One of `ports`, such as `8000/http`. A create, a start or a restart then waits until it answers: an HTTP port
      through Runpod's proxy, and a TCP port at its public address.
  ready_path:
    type: string
    local: true
    only_when: { ready_port: present }
    checks: { pattern: '^/\S*$' }
    description: >-
      The path that must answer a GET with a status from 200 to 399. Without it, an HTTP port is asked for `/`, and a
      TCP port only has to accept a connection.
  proxy_urls:
    type: map(string)
    dead: true
    description: The public URL of each HTTP port, by its number.
  hourly_cost:
    type: number
    dead: true
    description: >-
      The list price of its compute in USD an hour, with fallback types at their dearest, and 0 while `desired_state`
      is `EXITED`. It leaves out storage. Null if the catalog gives no price.

  memory_in_gb: { api: [gpu.memory, cpu.memory], stable: true }
  gpu_vcpu_count: { stable: true }
  cluster_id: { api: cluster.id, stable: true }
  cluster_ip: { api: cluster.ip, stable: true }
  cost: { stable: true, was: cost_per_hr }
  created_at: { stable: true }
  data_center_id: { stable: true }
  started_at: &of_the_container
    follows: [args, desired_state, disk, env, global_volumes, image, network_volumes, persistent_volume, ports, registry]
  cuda_version: *of_the_container
  private_ip: { <<: *of_the_container, api: globalNetworking.ip }
  private_dns_name: { <<: *of_the_container, api: globalNetworking.internalDns }
  runtime:
    live: true
    attributes:
      uptime_seconds: { api: uptime, gauge: true }
      cpu_util: { api: cpu.util, gauge: true }
      memory_util: { api: memory.util, gauge: true }
      gpus: { gauge: true }
      ports:
        attributes:
          private_port: { api: private }
          public_port: { api: public }
  ssh:
    <<: *of_the_container
    attributes:
      direct: { live: true }

  machine_id:
    shim: podHost.machineId
    stable: true
    description: The machine that the Pod runs on.
    deprecated: REST v2 doesn't report the host, so this comes from GraphQL, which Runpod is retiring.
  volume_encrypted:
    shim: podHost.volumeEncrypted
    stable: true
    description: Whether the Pod's volume is encrypted.
    deprecated: REST v2 doesn't report encryption, so this comes from GraphQL, which Runpod is retiring.

ignore:
  queue: A queued Pod has no id until it is deployed, which can take weeks.
  actions: Follows from `status`.
  template: Always null for a Pod that was created through the API.
  cluster.rank: Only a cluster's members have one, and those are not managed as Pods.
  cluster.role: Only a cluster's members have one, and those are not managed as Pods.
  tags: The provider shows only those that it manages.
  costCenter: Managed by `runpod_cost_center_attachment`.

was:
  find_by: [name, image, gpu_type_id, created_at]
  kept: [id, cluster_ip, created_at, docker_entrypoint, docker_start_cmd, gpu_count, gpu_type_id, locked,
    memory_in_gb, start_jupyter, start_ssh, status, vcpu_count]
removed:
  interruptible: &spot { advice: Spot Pods no longer exist. Delete it to run on demand., harmless: [false] }
  bid_per_gpu: *spot
  type: { <<: *spot, harmless: [ON_DEMAND] }
  port: List the port in `ports` instead, such as `"8080/http"`.
  stop_after: 1.x never sent it. Stop the Pod with `desired_state` instead.
  terminate_after: 1.x never sent it. End the Pod with `terraform destroy` or `runpod_pod_action` instead.
  volume_key: 1.x never sent it, and the API takes no key. Delete it.
  machine_id: { only: argument, advice: A Pod can't be pinned to a machine. Narrow its placement with `data_center_ids` instead. }
  volume_encrypted:
    only: argument
    harmless: [false]
    advice: 1.x never sent it, and the API has no such setting. It reads as `false` where it used to be null.
