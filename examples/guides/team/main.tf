variable "account_id" {
  description = "The id that the runpod_account data source gives."
  type        = string
}

provider "runpod" {
  allowed_account_ids = [var.account_id]
  default_tags        = { team = "ml", managed_by = "terraform" }
}

resource "runpod_network_volume" "datasets" {
  name                = "datasets"
  size                = 100
  data_center         = "EU-RO-1"
  deletion_protection = true
}
