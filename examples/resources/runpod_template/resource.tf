resource "runpod_template" "pytorch" {
  name  = "team-pytorch"
  image = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  disk  = 40
  ports = ["8888/http", "22/tcp"]
  env   = { HF_HOME = "/workspace/huggingface" }

  persistent_volume = { size = 50, path = "/workspace" }
}

# The Pod copies the template once, when it is created.
resource "runpod_pod" "experiment" {
  name        = "experiment"
  template_id = runpod_template.pytorch.id
  gpu_type_id = "NVIDIA GeForce RTX 4090"
}
