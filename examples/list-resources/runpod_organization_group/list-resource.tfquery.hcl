# terraform query -generate-config-out=generated.tf
list "runpod_organization_group" "all" {
  provider = runpod
}
