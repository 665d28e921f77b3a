variable "model_revision" {
  type    = string
  default = "1"
}

resource "runpod_pod" "server" {
  name        = "server"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20
}

# Restarts the Pod now, and again whenever the revision changes.
resource "runpod_pod_action" "reload" {
  pod_id   = runpod_pod.server.id
  action   = "restart"
  triggers = { revision = var.model_revision }
}
