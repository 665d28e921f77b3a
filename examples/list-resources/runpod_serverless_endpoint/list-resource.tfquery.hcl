# terraform query -generate-config-out=generated.tf
list "runpod_serverless_endpoint" "all" {
  provider = runpod
}
