# terraform query -generate-config-out=generated.tf
list "runpod_template" "all" {
  provider = runpod
}
