data "runpod_global_volumes" "all" {}

output "names" {
  value = data.runpod_global_volumes.all.global_volumes[*].name
}
