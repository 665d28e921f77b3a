# The sandbox holds `size` copies of network-volume.json.
variable "size" { type = number }

data "runpod_network_volumes" "bench" {
  lifecycle {
    postcondition {
      condition     = length(self.network_volumes) == var.size
      error_message = "The list is not complete."
    }
  }
}
