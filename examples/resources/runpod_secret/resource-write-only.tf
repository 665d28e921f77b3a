variable "wandb_key" {
  description = "A Weights & Biases API key."
  type        = string
  default     = "replace-me"
  sensitive   = true
  ephemeral   = true
}

# Needs Terraform or OpenTofu 1.11. Raise value_wo_version to send a new value.
resource "runpod_secret" "wandb_key" {
  name             = "wandb_key"
  value_wo         = var.wandb_key
  value_wo_version = 1
}
