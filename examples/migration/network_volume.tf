resource "runpod_network_volume" "weights" {
  name           = "weights"
  size           = 200
  data_center_id = "US-KS-2"
  storage_tier   = "STANDARD"
}
