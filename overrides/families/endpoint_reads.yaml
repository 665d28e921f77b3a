category: Serverless
attributes:
  endpoint_type: { api: type }
  excluded_types: { api: gpu.excludedTypes }
  allowed_cuda_versions: { api: gpu.allowedCudaVersions }
  min_cuda_version: { api: gpu.minCudaVersion }
  cpu:
    attributes:
      cpu_type_id: { api: id }
  scaling_value:
    api: [scaling.queueDelay, scaling.requestCount]
    description: The seconds that a job may queue, or the requests for each worker, before a worker is added.
  idle_timeout: { api: workers.idleTimeout }
  init_timeout: { api: workers.initTimeout }
  network_volumes: { api: mounts.network.*.volumeId }
  global_volumes: { api: mounts.global.*.volumeId }
ignore:
  entrypoint: &in_args The API stores it inside `args`.
  cmd: *in_args
  networkVolumes: An older spelling of `mounts.network`.

data_sources:
  serverless_endpoint:
    description: Reads one Serverless endpoint, by id or by name.
    operations: { read: getEndpoint, list: listEndpoints }
  serverless_endpoints:
    description: Lists the account's Serverless endpoints.
    operations: { list: listEndpoints }
    filters:
      name: name
      tags: { field: tags, pairs: { key: key, value: value } }
    ignore_arguments:
      filters: It takes JSON text, and knows only tags.
    ignore:
      env: It would copy the secrets of every endpoint into state.
