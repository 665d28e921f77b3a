variable "docker_hub_token" {
  description = "A Docker Hub access token."
  type        = string
  default     = "replace-me"
  sensitive   = true
  ephemeral   = true
}

# Needs Terraform or OpenTofu 1.11. To send a new token, raise the version.
resource "runpod_registry" "docker_hub" {
  name                = "docker-hub"
  username            = "acme"
  password_wo         = var.docker_hub_token
  password_wo_version = 1
}
