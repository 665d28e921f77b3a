category: Deprecated
deprecated: REST v2 has no machines, so this runs on GraphQL, which Runpod is retiring.
# GraphQL answers for an unknown machine with nulls, and for a deleted one with a flag.
gone_when: [{ id: absent }, { markedForDeletion: true }]
attributes:
  id: { description: The id of the machine. }
  name: { description: The name of the machine. }
  location: { description: Where the machine is. }
  data_center_id: { description: The data center that it is in. }
  gpu_type_id: { api: gpuType.id, description: The type of its GPUs. }
  listed: { description: Whether others can rent it. }
  secure_cloud: { description: Whether it is in the secure cloud. }
ignore:
  markedForDeletion: Such a machine counts as gone.

resources:
  machine:
    description: A host that the account offers for rent.
    operations: { create: machineAdd, read: machine, update: machineEditName, delete: machineDelete, list: machines }
    attributes:
      <<: &details
        cpu_count: { description: How many CPUs it has. }
        host_price_per_gpu: { description: What the host asks for a GPU hour in US dollars. }
        maintenance_mode: { description: Whether it is under maintenance. }
        runpod_ip: { description: Its address in Runpod's network. }
        verified: { description: Whether Runpod has verified it. }
      name: { api: [name, input.name] }
      gpu_count: { api: gpuTotal, description: How many GPUs it has. }
      memory_in_gb: { api: memoryTotal, description: Its memory in GB. }
      disk_in_gb: { api: diskTotal, description: Its disk space in GB. }
      bid_price_per_gpu: { type: number, local: true, description: Stored and never sent. No operation takes a bid price. }
    ignore:
      cpuTypeId: &in_data_source The data source has it.
      diskReserved: *in_data_source
      gpuReserved: *in_data_source
      memoryReserved: *in_data_source
    was: { kept: [id, name, bid_price_per_gpu, maintenance_mode, runpod_ip, verified] }
    removed:
      cpu_count: &reported { only: argument, inert: true, advice: The machine reports it. }
      data_center_id: *reported
      disk_in_gb: *reported
      gpu_count: *reported
      gpu_type_id: *reported
      host_price_per_gpu: *reported
      listed: *reported
      location: *reported
      memory_in_gb: *reported
      secure_cloud: *reported

data_sources:
  machine:
    description: Reads one of the account's machines, by id or by name.
    operations: { read: machine, list: machines }
    attributes:
      <<: *details
      cpu_type_id: { description: The type of its CPUs. }
      gpu_total: { description: How many GPUs it has. }
      gpu_reserved: { description: How many GPUs are rented. }
      memory_total: { description: Its memory in GB. }
      memory_reserved: { description: The memory in use in GB. }
      disk_total: { description: Its disk space in GB. }
      disk_reserved: { description: The disk space in use in GB. }
    was:
      kept: [id, name, cpu_count, cpu_type_id, data_center_id, disk_reserved, disk_total, gpu_reserved, gpu_total,
        gpu_type_id, host_price_per_gpu, listed, location, maintenance_mode, memory_reserved, memory_total, runpod_ip,
        secure_cloud, verified]
  machines:
    description: Lists the account's machines.
    operations: { list: machines }
    as: machines
    was: { kept: [machines] }
    attributes:
      gpu_total: { description: How many GPUs it has. }
