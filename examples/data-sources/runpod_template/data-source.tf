resource "runpod_template" "pytorch" {
  name  = "team-pytorch"
  image = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
}

# The id of a public template works too.
data "runpod_template" "pytorch" {
  id = runpod_template.pytorch.id
}

output "image" {
  value = data.runpod_template.pytorch.image
}
