# terraform query -generate-config-out=generated.tf
list "runpod_global_volume" "all" {
  provider = runpod
}
