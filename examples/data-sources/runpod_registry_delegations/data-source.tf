data "runpod_registry_delegations" "all" {}

output "repositories" {
  value = data.runpod_registry_delegations.all.delegations[*].repository
}
