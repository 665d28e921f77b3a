resource "runpod_network_volume" "datasets" {
  name        = "datasets"
  size        = 100
  data_center = "EU-RO-1"
}

# A Pod must run in the data center of its network volume.
resource "runpod_pod" "trainer" {
  name        = "trainer"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20

  data_center_ids = [runpod_network_volume.datasets.data_center]
  network_volumes = [{ volume_id = runpod_network_volume.datasets.id, path = "/workspace" }]
}
