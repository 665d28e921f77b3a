resource "runpod_network_volume" "checkpoints" {
  name        = "checkpoints"
  size        = 500
  data_center = "US-KS-2"
}

# Two nodes of eight GPUs, next to the volume that they share.
resource "runpod_cluster" "pretraining" {
  name              = "pretraining"
  type              = "TRAINING"
  gpu_type_id       = "NVIDIA H100 80GB HBM3"
  gpu_count_per_pod = 8
  pod_count         = 2
  data_center_ids   = [runpod_network_volume.checkpoints.data_center]

  image     = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  disk      = 100
  ports     = ["22/tcp"]
  start_ssh = true
  env       = { NCCL_DEBUG = "WARN" }

  mounts = {
    network = [{ volume_id = runpod_network_volume.checkpoints.id, path = "/workspace" }]
  }
}

output "primary_pod_id" {
  value = runpod_cluster.pretraining.primary_pod_id
}
