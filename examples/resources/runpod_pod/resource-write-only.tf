variable "hf_token" {
  description = "A Hugging Face access token."
  type        = string
  default     = "replace-me"
  sensitive   = true
  ephemeral   = true
}

# Needs Terraform or OpenTofu 1.11. Raise env_wo_version to send new values.
resource "runpod_pod" "downloader" {
  name        = "downloader"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20

  env_wo         = { HF_TOKEN = var.hf_token }
  env_wo_version = 1
}
