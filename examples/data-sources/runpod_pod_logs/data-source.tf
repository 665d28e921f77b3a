resource "runpod_pod" "trainer" {
  name        = "trainer"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20
}

data "runpod_pod_logs" "trainer" {
  pod_id = runpod_pod.trainer.id
  source = "container"
  tail   = 20
}

output "errors" {
  value = [for line in data.runpod_pod_logs.trainer.lines : line if strcontains(line, "ERROR")]
}
