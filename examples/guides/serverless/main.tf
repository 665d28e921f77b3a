variable "image" {
  type    = string
  default = "runpod/worker-v1-vllm:v2.7.0stable-cuda12.1.0"
}

resource "runpod_template" "worker" {
  name       = "chat-worker"
  serverless = true
  image      = var.image
  disk       = 50
  env        = { MODEL_NAME = "Qwen/Qwen2.5-7B-Instruct" }
}

resource "runpod_serverless_endpoint" "chat" {
  name          = "chat"
  endpoint_type = "QUEUE"
  template_id   = runpod_template.worker.id
  gpu_pools     = ["ADA_24"]

  # One worker is always on. Another starts once a job has waited four seconds.
  scaling_type  = "QUEUE_DELAY"
  scaling_value = 4
  workers_min   = 1
  workers_max   = 3
}

output "run_url" {
  value = runpod_serverless_endpoint.chat.request_urls.run_sync
}
