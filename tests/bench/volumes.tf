variable "size" { type = number }

resource "runpod_network_volume" "bench" {
  count = var.size

  name        = "volume-${count.index}"
  size        = 10
  data_center = "EU-RO-1"
}
