category: Clusters
flatten: [network, pods, primary]
attributes:
  gpu_type_id: { api: compute.gpuTypeId }
  gpu_count_per_pod: { api: compute.gpuCountPerPod }
  pod_count: { api: compute.podCount }

resources:
  cluster:
    description: Identical GPU Pods on one private network, for training across machines. Only its name changes in place.
    operations: { create: createCluster, read: getCluster, update: updateCluster, delete: deleteCluster, list: listClusters }
    newest_first: true
    # A create also waits for each node's container, in provider/src/behaviour/runs.
    wait:
      until: [{ pods.byStatus.RUNNING: { same_as: compute.podCount } }, { pods.byStatus.EXITED: { min: 1 } }]
      fail: { pods.byStatus.ERROR: { min: 1 } }
    timeouts: { create: 30m, update: 30m, delete: 5m }
    keep_trying:
      argument: wait_for_capacity
      on: [lack_of_capacity, small_host]
      description: Whether a create that finds no capacity keeps trying until its timeout.
    deletion_protection: true
    filters: &filters
      name: name
      status: primary.status
      tags: { field: tags, pairs: { key: key, value: value } }
    data_loss:
      message: Its Pods' container disks and any persistent disks are deleted with it; network volumes are kept.
    rules:
      # No read shows the image, so a configuration generated for an import has none.
      - { at_least_one_of: [image, template_id], on_create: true }
      - at_most_one_of: [env_wo, template_id]
      - at_most_one_of: [mounts.persistent, mounts.network]
    attributes:
      gpu_type_id: { catalog: gpu_types }
      data_center_ids: { unordered: true, catalog: data_centers }
      template_id: { api: templateId, read: template }
      template: { api: template, stable: true }
      # Unlike a Pod, a cluster can't override its template.
      image: &no_template { only_when: { template_id: absent } }
      args: { <<: *no_template, unquoted: true }
      disk: *no_template
      env: { <<: *no_template, write_only: true }
      ports: { <<: *no_template, unordered: true }
      mounts: { null_if_empty: true }
      tags: { type: map(string), local: true, description: "Tags, which lie over the provider's `default_tags`. Those set elsewhere are left alone." }
      tags_all: { type: map(string), dead: true, description: "`tags` and the provider's `default_tags` together, or null if there are none." }
      default_cost_center: { type: string, dead: true, description: "The provider's setting, which applies unless the object is in another cost center." }
      hourly_cost:
        type: number
        dead: true
        description: >-
          The list price of all its GPUs as Secure Cloud Pods, in USD an hour. It leaves out storage. Null if the
          catalog gives no price.
      created_at: { stable: true }
      data_center_id: { stable: true }
      network_cidr: { stable: true }
      network_vxlan_id: { stable: true }
      network_vxlan_port: { stable: true }
      primary_pod_id: { stable: true }
      primary_ssh_endpoint: { stable: true }
    ignore:
      entrypoint: &in_args The API stores it inside `args`.
      cmd: *in_args
      tags: The provider shows only those that it manages.
      costCenter: Managed by `runpod_cost_center_attachment`.

data_sources:
  cluster:
    description: Reads one cluster, by id or by name.
    operations: { read: getCluster, list: listClusters }
  clusters:
    description: Lists the account's clusters.
    operations: { list: listClusters }
    filters: *filters
    ignore_arguments:
      filters: It takes JSON text, and knows only tags.
