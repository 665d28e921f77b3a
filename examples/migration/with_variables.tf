variable "gpu_types" {
  type    = list(string)
  default = ["NVIDIA L40S", "NVIDIA A40"]
}

variable "env" {
  type    = list(string)
  default = []
}

variable "volume_id" {
  type    = string
  default = ""
}

resource "runpod_pod" "trainer" {
  name              = "trainer"
  image_name        = "ghcr.io/example/trainer:7"
  gpu_type_id       = var.gpu_types[0]
  ports             = "22/tcp"
  network_volume_id = var.volume_id
  env               = concat(["HF_HOME=/workspace/cache"], var.env)
}

resource "runpod_endpoint" "serve" {
  name         = "serve"
  template_id  = "runpod-vllm"
  gpu_type_ids = concat(var.gpu_types, ["NVIDIA L4"])

  # 1.x fails without this.
  network_volume_id = ""
}
