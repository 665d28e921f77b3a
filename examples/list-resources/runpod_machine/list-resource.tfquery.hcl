# terraform query -generate-config-out=generated.tf
list "runpod_machine" "all" {
  provider = runpod
}
