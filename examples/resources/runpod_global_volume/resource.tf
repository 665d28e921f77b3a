resource "runpod_global_volume" "weights" {
  name = "model-weights"
}

# A global volume follows the Pod to any data center.
resource "runpod_pod" "inference" {
  name        = "inference"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20

  global_volumes = [{ volume_id = runpod_global_volume.weights.id, path = "/models" }]
}
