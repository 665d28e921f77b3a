terraform {
  required_providers {
    runpod = {
      source  = "runpod/runpod"
      version = "~> 2.1"
    }
  }
}

# Reads the API key from RUNPOD_API_KEY.
provider "runpod" {}

resource "runpod_pod" "first" {
  name        = "first"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20

  ports         = ["8888/http", "22/tcp"]
  start_jupyter = true
  start_ssh     = true
}

data "runpod_pod_jupyter_password" "first" {
  pod_id = runpod_pod.first.id
}

output "hourly_cost" {
  value = runpod_pod.first.hourly_cost
}

output "ssh" {
  value = runpod_pod.first.ssh.proxy.command
}

output "jupyter_url" {
  value = runpod_pod.first.proxy_urls["8888"]
}

output "jupyter_password" {
  value     = data.runpod_pod_jupyter_password.first.password
  sensitive = true
}
