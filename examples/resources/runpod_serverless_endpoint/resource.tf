resource "runpod_serverless_endpoint" "chat" {
  name          = "chat"
  endpoint_type = "QUEUE"

  image = "runpod/worker-v1-vllm:v2.7.0stable-cuda12.1.0"
  disk  = 50
  env   = { MODEL_NAME = "Qwen/Qwen2.5-7B-Instruct" }

  # Any GPU of the pool but the L40.
  gpu_pools      = ["ADA_48_PRO"]
  excluded_types = ["NVIDIA L40"]

  # Adds a worker once a job has waited four seconds, and costs nothing when idle.
  scaling_type  = "QUEUE_DELAY"
  scaling_value = 4
  workers_min   = 0
  workers_max   = 3
  idle_timeout  = 30
  flashboot     = "FLASHBOOT"
}

output "run_url" {
  value = runpod_serverless_endpoint.chat.request_urls.run
}
