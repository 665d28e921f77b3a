resource "runpod_pod" "notebook" {
  name                 = "notebook"
  image_name           = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id          = "NVIDIA RTX A5000"
  cloud_type           = "SECURE"
  container_disk_in_gb = 40
  ports                = "8888/http, 22/tcp"
  env                  = ["HF_HOME=/workspace/cache"]
  volume_in_gb         = 80
}

output "notebook_ports" {
  value = runpod_pod.notebook.ports
}
