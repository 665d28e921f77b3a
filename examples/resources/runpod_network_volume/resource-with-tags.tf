resource "runpod_network_volume" "datasets" {
  name        = "datasets"
  size        = 50
  data_center = "EU-RO-1"

  # These lie over the provider's default_tags.
  tags = {
    team    = "ml"
    purpose = "training"
  }
}

output "tags" {
  value = runpod_network_volume.datasets.tags_all
}
