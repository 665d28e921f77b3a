# The sandbox holds pod.json under this id, with a log of `size` lines.
variable "size" { type = number }

data "runpod_pod_logs" "bench" {
  pod_id = "bench"
  tail   = var.size

  lifecycle {
    postcondition {
      condition     = length(self.lines) == var.size
      error_message = "The log is not complete."
    }
  }
}
