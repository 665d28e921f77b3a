variable "docker_hub_token" {
  description = "A Docker Hub access token."
  type        = string
  default     = "replace-me"
  sensitive   = true
  ephemeral   = true
}

# Needs Terraform or OpenTofu 1.11. To send a new token, raise both numbers. That makes a new credential,
# which needs a name of its own, and moves whatever uses the old one before that is deleted.
resource "runpod_registry" "docker_hub" {
  name                = "docker-hub-1"
  username            = "acme"
  password_wo         = var.docker_hub_token
  password_wo_version = 1

  lifecycle {
    create_before_destroy = true
  }
}
