data "runpod_serverless_billing" "week" {
  bucket_size = "day"
  last_n      = 7
}

output "spent_on_gpus" {
  value = data.runpod_serverless_billing.week.metadata.totals.gpu_amount
}
