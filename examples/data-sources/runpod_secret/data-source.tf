resource "runpod_secret" "hf" {
  name  = "hf_token"
  value = "hf_example"
}

data "runpod_secret" "hf" {
  name = runpod_secret.hf.name
}

output "reference" {
  value = data.runpod_secret.hf.reference
}
