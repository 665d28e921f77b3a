resource "runpod_cluster" "pretraining" {
  name              = "pretraining"
  type              = "TRAINING"
  image             = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id       = "NVIDIA H100 80GB HBM3"
  gpu_count_per_pod = 8
  pod_count         = 2
}

data "runpod_cluster" "pretraining" {
  id = runpod_cluster.pretraining.id
}

output "network" {
  value = data.runpod_cluster.pretraining.network_cidr
}
