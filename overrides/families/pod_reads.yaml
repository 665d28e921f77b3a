category: Pods
attributes:
  gpu_type_id: { api: gpu.id }
  cpu_type_id: { api: cpu.id }
  global_networking: { api: globalNetworking.enabled }
  docker_entrypoint: { api: entrypoint }
  docker_start_cmd: { api: cmd }

data_sources:
  pod:
    description: Reads one Pod, by id or by name.
    operations: { read: getPod, list: { operation: listPods, send: { includeClusterPods: true } } }
    gone_when: { status: TERMINATED }
    attributes:
      env: { hidden_keys: [JUPYTER_PASSWORD], was: { convert: key_values } }
      ports: { was: { convert: { split: "," } } }
      image: { was: image_name }
      args: { was: docker_args }
      disk: { was: container_disk_in_gb }
      cost: { was: cost_per_hr }
      template: { was: template_id }
      gpu_memory: { was: memory_in_gb }
      cpu_memory: { was: memory_in_gb }
      mounts:
        was:
          from:
            - { name: volume_in_gb, as: persistent.size, read_as: 0 }
            - { name: volume_mount_path, as: persistent.path }
      runtime:
        attributes:
          uptime_seconds: { api: uptime }
          cpu_util: { api: cpu.util }
          memory_util: { api: memory.util }
          ports:
            attributes:
              private_port: { api: private }
              public_port: { api: public }
    was: { kept: [id, name, created_at, gpu_count, gpu_type_id, status] }
    removed:
      desired_status: Read `status` instead.
      machine_id: The `runpod_pod` resource has it.
      machine_type: Read `cloud` and `gpu_type_id` instead.
  pods:
    description: Lists the account's Pods. The `runpod_pod` data source has the environment, gauges and SSH details of one.
    operations: { list: listPods }
    filters:
      name: name
      status: status
      tags: { field: tags, pairs: { key: key, value: value } }
    ignore_arguments:
      filters: It takes JSON text, and knows only tags.
    ignore: &unlisted
      env: It would copy the secrets of every Pod into state.
      runtime: Always null in a list.
      ssh: Incomplete in a list.
  cluster_pods:
    description: Lists the member Pods of a cluster.
    category: Clusters
    operations: { list: listClusterPods }
    flatten: [cluster]
    ignore: *unlisted
