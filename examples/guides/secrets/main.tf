variable "github_token" {
  type      = string
  sensitive = true
  ephemeral = true
}

variable "hf_token" {
  type      = string
  sensitive = true
  ephemeral = true
}

resource "runpod_registry" "github" {
  name                = "github"
  username            = "acme-deploy"
  password_wo         = var.github_token
  password_wo_version = 1
}

resource "runpod_secret" "hf_token" {
  name             = "hf_token"
  value_wo         = var.hf_token
  value_wo_version = 1
}

resource "runpod_pod" "trainer" {
  name        = "trainer"
  image       = "ghcr.io/acme/trainer:1.4.0"
  registry    = runpod_registry.github.id
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20

  # Runpod puts the value in place of the reference when the container starts.
  env = { HF_TOKEN = runpod_secret.hf_token.reference }
}
