# terraform query -generate-config-out=generated.tf
list "runpod_cost_center" "all" {
  provider = runpod
}
