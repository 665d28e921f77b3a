# terraform query -generate-config-out=generated.tf
list "runpod_pod" "running" {
  provider = runpod

  config {
    status = "RUNNING"
  }
}
