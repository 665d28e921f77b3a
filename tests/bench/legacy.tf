# One file of a 1.x module. Each copy has its own number in place of INDEX.
resource "runpod_network_volume" "data_INDEX" {
  name           = "data-INDEX"
  size           = 50
  data_center_id = "EU-RO-1"
}

resource "runpod_pod" "worker_INDEX" {
  name                 = "worker-INDEX"
  image_name           = "ubuntu:24.04"
  gpu_type_id          = "NVIDIA GeForce RTX 4090"
  container_disk_in_gb = 20
  ports                = "8888/http,22/tcp"
}

output "image_INDEX" {
  value = runpod_pod.worker_INDEX.image_name
}
