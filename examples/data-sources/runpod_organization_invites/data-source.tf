data "runpod_organization_invites" "pending" {}

output "invited" {
  value = data.runpod_organization_invites.pending.invites[*].email
}
