data "runpod_registries" "all" {}

output "id_by_name" {
  value = { for registry in data.runpod_registries.all.registries : registry.name => registry.id }
}
