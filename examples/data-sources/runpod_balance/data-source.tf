data "runpod_balance" "current" {}

check "credit" {
  assert {
    condition     = data.runpod_balance.current.billing_mode != "PREPAID" || data.runpod_balance.current.amount > 50
    error_message = "Less than $50 of credit is left."
  }
}
