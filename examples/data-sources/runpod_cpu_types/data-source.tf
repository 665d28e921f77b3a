data "runpod_cpu_types" "all" {}

output "high_memory_flavors" {
  value = [for cpu in data.runpod_cpu_types.all.cpu_types : cpu.id if cpu.ram_gb_per_vcpu >= 8]
}
