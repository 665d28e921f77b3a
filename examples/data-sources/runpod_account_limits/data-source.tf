data "runpod_account_limits" "current" {}

output "hourly_spend" {
  value = data.runpod_account_limits.current.hourly_spend
}
