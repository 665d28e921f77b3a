resource "runpod_endpoint" "captions" {
  name                 = "captions"
  template_id          = var.template_id
  gpu_type_ids         = ["NVIDIA L40S", "NVIDIA A40"]
  flashboot            = true
  workers_max          = 2
  execution_timeout_ms = 120000
  network_volume_id    = ""
}
