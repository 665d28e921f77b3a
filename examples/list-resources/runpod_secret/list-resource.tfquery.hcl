# terraform query -generate-config-out=generated.tf
list "runpod_secret" "all" {
  provider = runpod
}
