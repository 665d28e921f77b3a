# New configurations should use runpod_pod_billing.
data "runpod_billing_pod" "daily" {
  bucket_size = "day"
}

output "spent_in_30_days" {
  value = sum(concat([0], data.runpod_billing_pod.daily.billing_records[*].amount))
}
