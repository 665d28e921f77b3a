# Lets Runpod pull from a private ECR repository with no password to rotate.
resource "runpod_registry_delegation" "trainer" {
  name     = "trainer"
  resource = "arn:aws:ecr:us-east-2:123456789012:repository/acme/trainer"
}

output "registry_uri" {
  value = runpod_registry_delegation.trainer.docker_registry_uri
}
