# terraform query -generate-config-out=generated.tf
list "runpod_registry_delegation" "all" {
  provider = runpod
}
