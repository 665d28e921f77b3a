data "runpod_organization_roles" "all" {}

output "ids_by_name" {
  value = { for role in data.runpod_organization_roles.all.roles : role.name => role.id }
}
