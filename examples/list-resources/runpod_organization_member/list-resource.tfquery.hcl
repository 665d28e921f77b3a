# terraform query -generate-config-out=generated.tf
list "runpod_organization_member" "all" {
  provider = runpod
}
