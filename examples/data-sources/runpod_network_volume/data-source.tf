resource "runpod_network_volume" "datasets" {
  name        = "datasets"
  size        = 100
  data_center = "EU-RO-1"
}

# Takes an id, or a name that only one volume has.
data "runpod_network_volume" "datasets" {
  name = runpod_network_volume.datasets.name
}

output "data_center" {
  value = data.runpod_network_volume.datasets.data_center
}
