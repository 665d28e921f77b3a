data "runpod_cost_centers" "all" {}

output "ids_by_name" {
  value = { for center in data.runpod_cost_centers.all.cost_centers : center.name => center.id... }
}
