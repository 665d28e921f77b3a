list "runpod_pod" "all" {
  provider = runpod
  limit    = 1000 # Terraform stops at 100 by default.
}

list "runpod_serverless_endpoint" "all" {
  provider = runpod
}

list "runpod_template" "all" {
  provider = runpod
}

list "runpod_network_volume" "all" {
  provider = runpod
}
