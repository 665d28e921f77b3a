# terraform query -generate-config-out=generated.tf
list "runpod_organization_role" "all" {
  provider = runpod
}
