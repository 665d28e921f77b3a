resource "runpod_cost_center" "research" {
  name = "Research"
}

data "runpod_cost_center" "research" {
  name = runpod_cost_center.research.name
}

output "id" {
  value = data.runpod_cost_center.research.id
}
