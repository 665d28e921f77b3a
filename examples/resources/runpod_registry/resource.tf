variable "github_token" {
  description = "A token that can read your packages."
  type        = string
  default     = "replace-me"
  sensitive   = true
}

resource "runpod_registry" "github" {
  name     = "github"
  username = "acme-deploy"
  password = var.github_token
}

resource "runpod_template" "private" {
  name     = "private-trainer"
  image    = "ghcr.io/acme/trainer:1.4.0"
  registry = runpod_registry.github.id
}
