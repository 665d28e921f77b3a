resource "runpod_pod" "notebook" {
  name          = "notebook"
  image         = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id   = "NVIDIA GeForce RTX 4090"
  disk          = 20
  ports         = ["8888/http"]
  start_jupyter = true
}

data "runpod_pod_jupyter_password" "notebook" {
  pod_id = runpod_pod.notebook.id
}

# Show it with: terraform output -raw jupyter_password
output "jupyter_password" {
  value     = data.runpod_pod_jupyter_password.notebook.password
  sensitive = true
}
