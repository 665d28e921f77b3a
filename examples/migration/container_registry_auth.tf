resource "runpod_container_registry_auth" "ghcr" {
  name     = "ghcr"
  username = "deploy"
  password = var.ghcr_token
}
