data "runpod_gpu_types" "all" {}

locals {
  large        = [for gpu in data.runpod_gpu_types.all.gpu_types : gpu if gpu.secure && gpu.memory >= 48]
  lowest_price = min(local.large[*].price_secure...)
}

output "cheapest_with_48_gb" {
  value = [for gpu in local.large : gpu.id if gpu.price_secure == local.lowest_price][0]
}
