resource "runpod_pod" "trainer" {
  name        = "trainer"
  image       = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id = "NVIDIA GeForce RTX 4090"
  disk        = 20
}

# terraform apply -invoke=action.runpod_pod_exec.gpus
action "runpod_pod_exec" "gpus" {
  config {
    pod_id  = runpod_pod.trainer.id
    command = ["nvidia-smi", "--list-gpus"]
  }
}
