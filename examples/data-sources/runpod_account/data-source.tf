data "runpod_account" "current" {}

output "account_id" {
  value = data.runpod_account.current.id
}
