variable "round" { type = number }

resource "acme_flow" "etl" {
  name = "etl"
  tags = ["round-${var.round}"]
}

resource "acme_work_pool" "main" {
  name              = "main"
  type              = "process"
  description       = "Runs the nightly jobs."
  concurrency_limit = 4 + var.round
}

resource "acme_work_queue" "urgent" {
  work_pool_name = acme_work_pool.main.name
  name           = "urgent-${var.round}"
  description    = "Goes first."
}

resource "acme_deployment" "nightly" {
  name           = "nightly"
  flow_id        = acme_flow.etl.id
  work_pool_name = acme_work_pool.main.name
  description    = "Round ${var.round}."
  parameters     = jsonencode({ region = "eu", retries = var.round })
}

resource "acme_variable" "setting" {
  count = 12
  name  = "setting_${count.index}"
  value = jsonencode(count.index == 0 ? "12345" : "round ${var.round}")
}

resource "acme_concurrency_limit" "database" {
  name  = "database"
  limit = 10 * var.round
}

resource "acme_block_type" "bucket" {
  name        = "Bucket"
  slug        = "acme-bucket"
  description = "Round ${var.round}."
}

data "acme_variables" "all" {
  depends_on = [acme_variable.setting]
}

output "variables" { value = toset(data.acme_variables.all.items[*].name) }
