category: Catalog
flatten: [price, maxCount]
arguments:
  gpu_count: { api: count, only_when: &stock { include: present } }
  allowed_cuda_versions: { api: cudaVersions, only_when: *stock }
  min_cuda_version: { only_when: *stock }
  min_ram_per_gpu: { only_when: *stock }
  min_vcpu_count_per_gpu: { only_when: *stock }
  cloud: { only_when: *stock }
  country_codes: { only_when: *stock }
rules:
  - together: [include, product]
  - at_most_one_of: [allowed_cuda_versions, min_cuda_version]

data_sources:
  gpu_type:
    description: Reads one GPU type, by id or by display name, with its prices and, on request, its stock.
    operations: { read: getGpuType, list: listGpuTypes }
  gpu_types:
    description: Lists the GPU types, with their prices and, on request, their stock.
    operations: { list: listGpuTypes }
    as: gpu_types
    attributes:
      name: { was: display_name }
      memory: { was: memory_in_gb }
      secure: { was: secure_cloud }
      price_secure: { was: secure_price }
      price_community: { was: community_price }
    was: { kept: [gpu_types.id, gpu_types.manufacturer] }
    removed:
      gpu_types.cuda_cores: The catalog doesn't have it.
