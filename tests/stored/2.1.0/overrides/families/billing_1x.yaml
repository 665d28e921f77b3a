# The billing data sources of 1.x, in their old shape, on the REST v2 routes.
category: Deprecated
window: { start: startTime, end: endTime, days: 30 }
arguments:
  end_time:
    unchecked: true
    description: The report covers the 30 days up to this time or date, or up to now. Without a zone it is in UTC.
ignore_arguments:
  startTime: &fixed_window The window is always 30 days.
  lastN: *fixed_window
attributes:
  billing_records:
    api: records
    attributes:
      amount: { api: totalAmount }
      time: { api: startTime }
      time_billed_ms: &unreported
        type: number
        dead: true
        description: Always null.
        deprecated: REST v2 doesn't report it.
    ignore:
      "*": The successor has the rest.
ignore:
  metadata: The successor has it.

data_sources:
  billing_network_volume:
    was: { kept: [billing_records, bucket_size, end_time, network_volume_id] }
    description: Reports what each network volume cost, in the shape of 1.x.
    deprecated: Use the `runpod_network_volume_billing` data source.
    operations: { read: listNetworkVolumeBilling }
    attributes:
      billing_records:
        attributes:
          network_volume_id: {}
          disk_space_billed_gb: *unreported
  billing_endpoint:
    was: { kept: [billing_records, bucket_size, end_time, endpoint_id] }
    description: Reports what each of the account's Serverless endpoints cost, in the shape of 1.x.
    deprecated: Use the `runpod_serverless_billing` data source. `runpod_endpoint_billing` is for Public Endpoints.
    operations: { read: listServerlessBilling }
    hook: add_endpoint_time_billed
    uses: [serverlessTimeBilled]
    arguments:
      endpoint_id: { api: serverlessId }
    attributes:
      billing_records:
        attributes:
          endpoint_id: { api: serverlessId }
          time_billed_ms:
            description: How long workers ran. Null for yearly buckets, for hours over 13 days old, and for anything over 13 months old.
            deprecated: &graphql REST v2 doesn't have it, so it comes from GraphQL, which Runpod is retiring.
  billing_pod:
    was: { kept: [billing_records, bucket_size, end_time, gpu_type_id, pod_id] }
    description: Reports what each Pod cost, or all Pods of one GPU type, in the shape of 1.x.
    deprecated: Use the `runpod_pod_billing` data source.
    operations: { read: listPodBilling }
    hook: bill_by_gpu_type
    uses: [gpuPodBilling]
    rules:
      - at_most_one_of: [pod_id, gpu_type_id]
    arguments:
      gpu_type_id:
        type: string
        local: true
        description: Reports on this GPU type instead of on each Pod, back to 13 days ago for hours and 13 months ago otherwise.
        deprecated: *graphql
    attributes:
      billing_records:
        attributes:
          pod_id: {}
          gpu_type_id: { type: string, dead: true, description: The argument `gpu_type_id`., deprecated: *graphql }
          time_billed_ms: { description: How long the Pods ran. Null unless `gpu_type_id` is set., deprecated: *graphql }
          endpoint_id: { <<: *unreported, type: string }
          disk_space_billed_gb: *unreported
