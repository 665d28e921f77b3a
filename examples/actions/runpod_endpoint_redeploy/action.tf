resource "runpod_serverless_endpoint" "chat" {
  name          = "chat"
  image         = "runpod/worker-v1-vllm:v2.7.0stable-cuda12.1.0"
  gpu_pools     = ["ADA_24"]
  endpoint_type = "QUEUE"
  scaling_type  = "QUEUE_DELAY"
  scaling_value = 4
  env           = { MODEL_NAME = "Qwen/Qwen2.5-7B-Instruct" }
  workers_min   = 1
}

# terraform apply -invoke=action.runpod_endpoint_redeploy.chat
action "runpod_endpoint_redeploy" "chat" {
  config {
    endpoint_id = runpod_serverless_endpoint.chat.id
  }
}
