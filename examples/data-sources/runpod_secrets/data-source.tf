data "runpod_secrets" "all" {}

output "names" {
  value = data.runpod_secrets.all.secrets[*].name
}
