data "runpod_audit_logs" "recent" {
  start_time = "2026-01-01T00:00:00Z"
}

output "actions" {
  value = [for entry in data.runpod_audit_logs.recent.audit_logs : "${entry.timestamp} ${entry.action} ${entry.resource_id}"]
}
