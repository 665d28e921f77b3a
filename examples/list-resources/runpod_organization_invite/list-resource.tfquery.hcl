# terraform query -generate-config-out=generated.tf
list "runpod_organization_invite" "all" {
  provider = runpod
}
