# terraform query -generate-config-out=generated.tf
list "runpod_network_volume" "all" {
  provider = runpod
}
