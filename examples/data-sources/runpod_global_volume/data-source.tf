resource "runpod_global_volume" "weights" {
  name = "model-weights"
}

data "runpod_global_volume" "weights" {
  id = runpod_global_volume.weights.id
}

output "created_at" {
  value = data.runpod_global_volume.weights.created_at
}
