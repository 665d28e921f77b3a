data "runpod_pod_billing" "week" {
  bucket_size = "day"
  last_n      = 7
}

locals {
  daily_amounts = {
    for record in data.runpod_pod_billing.week.records : record.pod_id => record.amounts.total_amount...
  }
}

output "spent_by_pod" {
  value = { for id, amounts in local.daily_amounts : id => sum(amounts) }
}
