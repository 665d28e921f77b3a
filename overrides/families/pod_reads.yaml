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
      env: { hidden_keys: [JUPYTER_PASSWORD] }
      runtime:
        attributes:
          uptime_seconds: { api: uptime }
          cpu_util: { api: cpu.util }
          memory_util: { api: memory.util }
          ports:
            attributes:
              private_port: { api: private }
              public_port: { api: public }
  pods:
    description: Lists the account's Pods. The `runpod_pod` data source has the environment, gauges and SSH details of one.
    operations: { list: listPods }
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
