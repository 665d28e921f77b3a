# A CPU Pod names a flavor and a number of vCPUs in place of a GPU.
resource "runpod_pod" "web" {
  name        = "web"
  image       = "nginx:1.27"
  cpu_type_id = "cpu3c"
  vcpu_count  = 2
  disk        = 10
  ports       = ["80/http"]
}
