# terraform query -generate-config-out=generated.tf
list "runpod_cluster" "all" {
  provider = runpod
}
