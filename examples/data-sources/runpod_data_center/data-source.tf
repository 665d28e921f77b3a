data "runpod_data_center" "romania" {
  id = "EU-RO-1"
}

output "volume_types" {
  value = data.runpod_data_center.romania.network_volume_types
}
