# A load balancer hands HTTP requests straight to your server, and scales by request count.
resource "runpod_serverless_endpoint" "api" {
  name          = "api"
  endpoint_type = "LOAD_BALANCER"

  image = "ghcr.io/acme/api:2.0.1"
  ports = ["80/http"]
  cpu   = [{ cpu_type_id = "cpu3c", vcpu_count = 2 }]

  scaling_type  = "REQUEST_COUNT"
  scaling_value = 20
  workers_max   = 5
}

output "base_url" {
  value = runpod_serverless_endpoint.api.request_urls.base
}
