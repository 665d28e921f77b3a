data "runpod_network_volume_billing" "quarter" {
  bucket_size = "month"
  last_n      = 3
}

output "spent_on_storage" {
  value = data.runpod_network_volume_billing.quarter.metadata.totals.total_amount
}
