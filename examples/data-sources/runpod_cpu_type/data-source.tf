data "runpod_cpu_type" "compute" {
  id = "cpu3c"
}

output "hourly_price_of_8_vcpus" {
  value = 8 * data.runpod_cpu_type.compute.price_secure_per_vcpu
}
