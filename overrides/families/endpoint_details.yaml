category: Serverless
arguments:
  endpoint_id: { api: serverless_id }

data_sources:
  endpoint_workers:
    description: Lists the active workers of a Serverless endpoint, and counts them by status.
    operations: { read: listEndpointWorkers }
    attributes:
      workers:
        attributes:
          started_at: { was: start_time }
          uptime_seconds: { was: { name: uptime_ms, convert: { divide: 1000 } } }
    was: { kept: [endpoint_id, workers.id, workers.status] }
    removed:
      id: Read `endpoint_id` instead.
      workers.pod_id: Read the worker's `id` instead.
      workers.last_busy_ms: No API reports it.
  endpoint_releases:
    description: Lists the releases of a Serverless endpoint, newest first, and shows how far the latest has rolled out.
    operations: { read: listEndpointReleases }
  endpoint_builds:
    description: Lists the image builds of a Serverless endpoint that deploys from Git, newest first.
    operations: { list: listEndpointBuilds }
  endpoint_build:
    operations: { read: getEndpointBuild }
    arguments:
      id: { api: buildId }
