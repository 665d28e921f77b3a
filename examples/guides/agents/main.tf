provider "runpod" {
  max_hourly_cost = 3
  default_tags    = { proposed_by = "agent" }
}

resource "runpod_pod" "experiment" {
  name        = "experiment"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20
}
