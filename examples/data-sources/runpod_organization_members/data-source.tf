data "runpod_organization_members" "admins" {
  role_id = "builtin:admin"
}

output "admins" {
  value = data.runpod_organization_members.admins.members[*].email
}
