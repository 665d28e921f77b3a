resource "runpod_organization_invite" "colleague" {
  email   = "colleague@example.com"
  role_id = "builtin:dev"
}
