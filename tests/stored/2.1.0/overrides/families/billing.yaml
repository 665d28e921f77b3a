category: Billing
window: { start: startTime, end: endTime, days: 30 }
rules:
  - at_most_one_of: [start_time, last_n]
  - at_most_one_of: [end_time, last_n]
attributes:
  records:
    attributes:
      amounts: { gather: Amount, description: What was spent in this bucket. }

data_sources:
  billing:
    description: Reports what the whole account spent, in buckets of time.
    operations: { read: listBilling }
  pod_billing:
    description: Reports what each Pod cost, in buckets of time.
    operations: { read: listPodBilling }
  serverless_billing:
    description: Reports what each of the account's Serverless endpoints cost, in buckets of time.
    operations: { read: listServerlessBilling }
  endpoint_billing:
    description: Reports what calls to Runpod's Public Endpoints cost. For the account's own, use `runpod_serverless_billing`.
    operations: { read: listEndpointBilling }
  network_volume_billing:
    description: Reports what each network volume cost, in buckets of time.
    operations: { read: listNetworkVolumeBilling }
  cluster_billing:
    description: Reports what each cluster cost, in buckets of time.
    operations: { read: listClusterBilling }
