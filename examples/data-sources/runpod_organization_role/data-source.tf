data "runpod_organization_role" "dev" {
  id = "builtin:dev"
}

output "capabilities" {
  value = data.runpod_organization_role.dev.capabilities
}
