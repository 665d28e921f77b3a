data "runpod_pods" "all" {
  include_cluster_pods = true
}

output "running" {
  value = [for pod in data.runpod_pods.all.pods : pod.name if pod.status == "RUNNING"]
}
