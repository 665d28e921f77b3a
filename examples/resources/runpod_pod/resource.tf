resource "runpod_pod" "notebook" {
  name        = "notebook"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  gpu_count   = 1
  disk        = 20

  ports         = ["8888/http", "22/tcp"]
  start_jupyter = true
  start_ssh     = true

  # The container disk is wiped on every restart, and this one is not.
  persistent_volume = { size = 50, path = "/workspace" }
  env               = { HF_HOME = "/workspace/huggingface" }
}

output "pod_id" {
  value = runpod_pod.notebook.id
}

output "jupyter_url" {
  value = runpod_pod.notebook.proxy_urls["8888"]
}
