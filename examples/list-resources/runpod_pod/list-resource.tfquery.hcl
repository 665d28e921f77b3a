# terraform query -generate-config-out=generated.tf
list "runpod_pod" "all" {
  provider = runpod
}
