description: >-
  Replaces the workers of a Serverless endpoint in a rolling release, so that they boot with the current value of each
  secret, and waits until the release has rolled out. It sets the environment variable `TF_REDEPLOYED_AT`, since only a
  change starts a release. A host may have cached the image, so give a new image a new tag.
category: Serverless
operations: { invoke: updateEndpoint, watch: listEndpointReleases }
wait: { until: { rollout.inProgress: false } }
timeouts: { invoke: 20m }
attributes:
  endpoint_id: { api: id }
ignore:
  "*": The `runpod_serverless_endpoint` resource changes the settings.
