variable "hf_token" {
  description = "A Hugging Face access token."
  type        = string
  default     = "replace-me"
  sensitive   = true
}

resource "runpod_secret" "hf_token" {
  name        = "hf_token"
  description = "Downloads gated models"
  value       = var.hf_token
}

# Runpod puts the value in place of the reference when the container starts.
resource "runpod_pod" "trainer" {
  name        = "trainer"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20
  env         = { HF_TOKEN = runpod_secret.hf_token.reference }
}
