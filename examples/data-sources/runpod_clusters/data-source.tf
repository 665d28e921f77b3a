data "runpod_clusters" "all" {}

output "gpus_by_cluster" {
  value = {
    for cluster in data.runpod_clusters.all.clusters : cluster.id => cluster.pod_count * cluster.gpu_count_per_pod
  }
}
