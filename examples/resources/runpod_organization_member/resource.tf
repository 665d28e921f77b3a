data "runpod_organization_members" "developer" {
  email = "developer@example.com"
}

resource "runpod_organization_member" "developer" {
  user_id = one(data.runpod_organization_members.developer.members).id
  role_id = "builtin:dev"
}
