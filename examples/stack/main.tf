# One model from one private image, served two ways: by a Pod that is always on, and by an endpoint for the peaks.

variable "image" {
  description = "A vLLM image in a private registry. A new one is rolled out to the Pod and to the endpoint."
  type        = string
  default     = "ghcr.io/acme/vllm:1.0.0"
}

variable "max_hourly_cost" {
  description = "The most that the stack may cost, in USD an hour."
  type        = number
  default     = 5
}

variable "github_token" {
  description = "A token that can read your packages."
  type        = string
  sensitive   = true
}

variable "hf_token" {
  description = "A Hugging Face access token."
  type        = string
  sensitive   = true
}

variable "vllm_api_key" {
  description = "The key that clients of the Pod must send, since anybody can reach its URL."
  type        = string
  sensitive   = true
}

locals {
  model = "Qwen/Qwen2.5-7B-Instruct"
}

provider "runpod" {
  max_hourly_cost = var.max_hourly_cost
  default_tags    = { stack = "chat" }
}

resource "runpod_registry" "github" {
  name     = "github"
  username = "acme-deploy"
  password = var.github_token
}

resource "runpod_secret" "hf_token" {
  name  = "hf_token"
  value = var.hf_token
}

resource "runpod_secret" "vllm_api_key" {
  name  = "vllm_api_key"
  value = var.vllm_api_key
}

resource "runpod_network_volume" "models" {
  name                = "models"
  size                = 100
  data_center         = "EU-RO-1"
  deletion_protection = true
}

resource "runpod_pod" "server" {
  name     = "chat-server"
  image    = var.image
  registry = runpod_registry.github.id
  args     = "--model ${local.model} --port 8000"
  disk     = 30
  tags     = { role = "server" }

  gpu_type_id           = "NVIDIA GeForce RTX 4090"
  fallback_gpu_type_ids = ["NVIDIA L40S"]
  wait_for_capacity     = true

  network_volumes = [{ volume_id = runpod_network_volume.models.id, path = "/models" }]
  env = {
    HF_HOME      = "/models"
    HF_TOKEN     = runpod_secret.hf_token.reference
    VLLM_API_KEY = runpod_secret.vllm_api_key.reference
  }

  # The apply returns once the model is loaded.
  ports      = ["8000/http"]
  ready_port = "8000/http"
  ready_path = "/health"
}

resource "runpod_template" "worker" {
  name       = "chat-worker"
  serverless = true
  image      = var.image
  registry   = runpod_registry.github.id
  disk       = 30
  env = {
    MODEL_NAME = local.model
    HF_TOKEN   = runpod_secret.hf_token.reference
  }
}

resource "runpod_serverless_endpoint" "peaks" {
  name          = "chat-peaks"
  endpoint_type = "QUEUE"
  template_id   = runpod_template.worker.id

  gpu_pools     = ["ADA_24"]
  scaling_type  = "QUEUE_DELAY"
  scaling_value = 4
  workers_min   = 1
  workers_max   = 3
}

output "hourly_cost" {
  value = runpod_pod.server.hourly_cost + runpod_serverless_endpoint.peaks.hourly_cost
}

output "server_base_url" {
  value = "${runpod_pod.server.proxy_urls["8000"]}/v1"
}

output "peaks_base_url" {
  value = runpod_serverless_endpoint.peaks.openai_base_url
}
