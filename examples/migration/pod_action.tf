resource "runpod_pod_action" "wake" {
  pod_id = var.pod_id
  action = "resume"
}
