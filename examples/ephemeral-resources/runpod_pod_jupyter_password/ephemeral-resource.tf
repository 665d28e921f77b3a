resource "runpod_pod" "notebook" {
  name          = "notebook"
  template_id   = "runpod-torch"
  gpu_type_id   = "NVIDIA GeForce RTX 4090"
  start_jupyter = true
}

ephemeral "runpod_pod_jupyter_password" "notebook" {
  pod_id = runpod_pod.notebook.id
}

# An ephemeral value can go to a write-only argument, a provider block or a provisioner.
resource "runpod_secret" "notebook_password" {
  name             = "notebook_password"
  value_wo         = ephemeral.runpod_pod_jupyter_password.notebook.password
  value_wo_version = 1
}
