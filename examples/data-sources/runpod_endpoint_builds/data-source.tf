# Only an endpoint deployed from a GitHub repository has builds.
data "runpod_serverless_endpoints" "all" {}

data "runpod_endpoint_builds" "history" {
  for_each = toset(data.runpod_serverless_endpoints.all.endpoints[*].id)

  endpoint_id = each.key
}

output "failed_commits" {
  value = {
    for id, history in data.runpod_endpoint_builds.history :
    id => [for build in history.builds : build.commit_hash if build.status == "FAILED"]
  }
}
