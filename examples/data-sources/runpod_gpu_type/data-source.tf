data "runpod_gpu_type" "rtx_4090" {
  id = "NVIDIA GeForce RTX 4090"
}

output "hourly_price" {
  value = data.runpod_gpu_type.rtx_4090.price_secure
}

# What gpu_pools takes on a Serverless endpoint.
output "pool" {
  value = data.runpod_gpu_type.rtx_4090.pool
}
