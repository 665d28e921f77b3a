resource "runpod_organization_group" "research" {
  name = "Research"
}
