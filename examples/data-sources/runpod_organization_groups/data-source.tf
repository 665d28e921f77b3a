data "runpod_organization_groups" "all" {}

output "names" {
  value = data.runpod_organization_groups.all.groups[*].name
}
