resource "runpod_pod" "trainer" {
  name        = "trainer"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20
  ports       = ["22/tcp"]
  start_ssh   = true
}

data "runpod_pod" "trainer" {
  id = runpod_pod.trainer.id
}

output "ssh_command" {
  value = try(data.runpod_pod.trainer.ssh.direct.command, null)
}
