terraform {
  required_providers {
    runpod = {
      source  = "runpod/runpod"
      version = "~> 1.0.8"
    }
  }
}

variable "template_id" {
  type = string
}

variable "ports" {
  type    = string
  default = ""
}

variable "env" {
  type    = list(string)
  default = null
}

resource "runpod_pod" "this" {
  name         = "batch"
  image_name   = "example/batch:1"
  gpu_type_id  = "NVIDIA A40"
  ports        = var.ports
  env          = var.env
  volume_in_gb = 25
}

resource "runpod_endpoint" "this" {
  name           = "on-cpu"
  template_id    = var.template_id
  compute_type   = "CPU"
  cpu_flavor_ids = ["cpu3c"]
  vcpu_count     = 4
  gpu_count      = 1
}

output "pod" {
  value = runpod_pod.this
}
