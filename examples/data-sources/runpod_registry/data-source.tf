resource "runpod_registry" "ghcr" {
  name     = "ghcr"
  username = "deploy"
  password = "ghp_example"
}

data "runpod_registry" "ghcr" {
  name = runpod_registry.ghcr.name
}

output "id" {
  value = data.runpod_registry.ghcr.id
}
