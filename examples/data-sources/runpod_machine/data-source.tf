resource "runpod_machine" "host" {
  name = "rack-1-host-1"
}

data "runpod_machine" "host" {
  id = runpod_machine.host.id
}

output "listed" {
  value = data.runpod_machine.host.listed
}
