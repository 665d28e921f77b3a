resource "runpod_machine" "host" {
  name = "rack-1-host-1"
}

output "machine_id" {
  value = runpod_machine.host.id
}
