# New configurations should use runpod_network_volume_billing.
data "runpod_billing_network_volume" "daily" {
  bucket_size = "day"
}

output "spent_in_30_days" {
  value = sum(concat([0], data.runpod_billing_network_volume.daily.billing_records[*].amount))
}
