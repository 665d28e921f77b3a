category: Serverless
arguments:
  endpoint_id: { api: serverless_id }

data_sources:
  endpoint_request_metrics:
    description: Reports an endpoint's requests, failures and latencies, in buckets of time. Idle buckets are left out.
    operations: { read: getEndpointRequestMetrics }
  endpoint_cold_start_metrics:
    description: Reports how often an endpoint's workers started cold, and how long that took, in buckets of time.
    operations: { read: getEndpointColdStartMetrics }
  endpoint_worker_metrics:
    description: Reports how many of an endpoint's workers had each status, in buckets of time.
    operations: { read: getEndpointWorkerMetrics }
