data "runpod_serverless_endpoints" "all" {}

# These keep workers up, so they bill even when idle.
output "always_on" {
  value = [
    for endpoint in data.runpod_serverless_endpoints.all.endpoints : endpoint.name
    if endpoint.workers_min > 0
  ]
}
