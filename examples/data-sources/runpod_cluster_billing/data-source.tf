data "runpod_cluster_billing" "quarter" {
  bucket_size = "month"
  last_n      = 3
}

output "spent_on_gpus" {
  value = data.runpod_cluster_billing.quarter.metadata.totals.gpu_amount
}
