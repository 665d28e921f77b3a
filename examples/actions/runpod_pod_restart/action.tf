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

# terraform apply -invoke=action.runpod_pod_restart.server
action "runpod_pod_restart" "server" {
  config {
    pod_id = runpod_pod.server.id
  }
}

# Also restarts the Pod whenever the revision changes.
resource "terraform_data" "model" {
  input = var.model_revision

  lifecycle {
    action_trigger {
      events  = [after_update]
      actions = [action.runpod_pod_restart.server]
    }
  }
}
