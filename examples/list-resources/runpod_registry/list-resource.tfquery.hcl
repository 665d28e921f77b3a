# terraform query -generate-config-out=generated.tf
list "runpod_registry" "all" {
  provider = runpod
}
