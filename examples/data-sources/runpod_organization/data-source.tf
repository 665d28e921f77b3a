data "runpod_organization" "ours" {}

output "name" {
  value = data.runpod_organization.ours.name
}
