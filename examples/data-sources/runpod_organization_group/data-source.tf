resource "runpod_organization_group" "research" {
  name = "Research"
}

data "runpod_organization_group" "research" {
  name = runpod_organization_group.research.name
}

output "member_count" {
  value = data.runpod_organization_group.research.member_count
}
