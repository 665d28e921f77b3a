data "runpod_network_volumes" "all" {}

output "total_gb" {
  value = sum(concat([0], data.runpod_network_volumes.all.network_volumes[*].size))
}
