# Only an endpoint deployed from a GitHub repository has builds.
data "runpod_serverless_endpoints" "all" {}

data "runpod_endpoint_builds" "history" {
  for_each = toset(data.runpod_serverless_endpoints.all.endpoints[*].id)

  endpoint_id = each.key
}

data "runpod_endpoint_build" "latest" {
  for_each = {
    for id, history in data.runpod_endpoint_builds.history : id => history.builds[0].id
    if length(history.builds) > 0
  }

  endpoint_id = each.key
  id          = each.value
}

output "latest_commit" {
  value = { for id, build in data.runpod_endpoint_build.latest : id => build.commit_hash }
}
