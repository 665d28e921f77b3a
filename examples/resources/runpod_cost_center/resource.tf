resource "runpod_cost_center" "research" {
  name = "Research"
}

output "cost_center_id" {
  value = runpod_cost_center.research.id
}
