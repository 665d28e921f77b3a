data "runpod_organization_members" "developer" {
  email = "developer@example.com"
}

resource "runpod_organization_group" "research" {
  name = "Research"
}

resource "runpod_organization_group_member" "developer" {
  group_id = runpod_organization_group.research.id
  user_id  = one(data.runpod_organization_members.developer.members).id
}
