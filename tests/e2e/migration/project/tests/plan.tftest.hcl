run "defaults" {
  command = plan

  assert {
    condition     = runpod_pod.trainer.ports == "8888/http, 22/tcp" && runpod_endpoint.fixed.execution_timeout_ms == 60000
    error_message = "The Pod runs ${runpod_pod.trainer.image_name}."
  }
}
