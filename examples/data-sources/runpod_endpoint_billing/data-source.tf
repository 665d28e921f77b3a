# Spend on Runpod's Public Endpoints. For your own, see runpod_serverless_billing.
data "runpod_endpoint_billing" "month" {
  last_n = 30
}

output "spent" {
  value = data.runpod_endpoint_billing.month.metadata.totals.total_amount
}
