provider "runpod" {
  max_hourly_cost = 2
}

variable "working_hours" {
  type    = bool
  default = true
}

resource "runpod_pod" "workstation" {
  name          = "workstation"
  image         = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id   = "NVIDIA GeForce RTX 4090"
  disk          = 20
  desired_state = var.working_hours ? "RUNNING" : "EXITED"

  # Stopping wipes the container disk, and keeps this one.
  persistent_volume = { size = 50, path = "/workspace" }

  # Somebody else may have the host's GPU in the morning.
  wait_for_capacity = true
}

data "runpod_billing" "week" {
  bucket_size = "day"
  last_n      = 7
}

output "hourly_cost" {
  value = runpod_pod.workstation.hourly_cost
}

output "spent_this_week" {
  value = data.runpod_billing.week.metadata.totals.total_amount
}
