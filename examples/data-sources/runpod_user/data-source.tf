# New configurations should use runpod_account.
data "runpod_user" "me" {}

output "email" {
  value = data.runpod_user.me.email
}
