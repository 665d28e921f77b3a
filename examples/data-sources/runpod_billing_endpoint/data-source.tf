# New configurations should use runpod_serverless_billing.
data "runpod_billing_endpoint" "daily" {
  bucket_size = "day"
}

output "spent_in_30_days" {
  value = sum(concat([0], data.runpod_billing_endpoint.daily.billing_records[*].amount))
}
