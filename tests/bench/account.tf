# The account whose refresh is counted in requests.
variable "size" { type = number }

resource "runpod_pod" "bench" {
  count = var.size

  name        = "pod-${count.index}"
  image       = "ubuntu:24.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
}

resource "runpod_serverless_endpoint" "bench" {
  count = var.size

  name          = "endpoint-${count.index}"
  image         = "ubuntu:24.04"
  gpu_pools     = ["ADA_24"]
  endpoint_type = "QUEUE"
  scaling_type  = "QUEUE_DELAY"
  scaling_value = 4
}

resource "runpod_template" "bench" {
  count = var.size

  name  = "template-${count.index}"
  image = "ubuntu:24.04"
}

resource "runpod_network_volume" "bench" {
  count = var.size

  name        = "volume-${count.index}"
  size        = 10
  data_center = "EU-RO-1"
}
