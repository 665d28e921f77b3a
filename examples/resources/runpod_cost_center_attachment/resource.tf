resource "runpod_cost_center" "research" {
  name = "Research"
}

resource "runpod_network_volume" "datasets" {
  name        = "datasets"
  size        = 100
  data_center = "EU-RO-1"
}

# An object belongs to one cost center at most.
resource "runpod_cost_center_attachment" "datasets" {
  cost_center_id = runpod_cost_center.research.id
  resource_type  = "NETWORK_VOLUME"
  resource_id    = runpod_network_volume.datasets.id
}
