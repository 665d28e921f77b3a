data "runpod_machines" "mine" {}

output "machine_ids" {
  value = data.runpod_machines.mine.machines[*].id
}
