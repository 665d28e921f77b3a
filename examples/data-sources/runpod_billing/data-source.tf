data "runpod_billing" "week" {
  bucket_size = "day"
  last_n      = 7
}

output "spent_this_week" {
  value = data.runpod_billing.week.metadata.totals.total_amount
}

output "spent_by_day" {
  value = {
    for record in data.runpod_billing.week.records : record.start_time => record.amounts.total_amount
  }
}
