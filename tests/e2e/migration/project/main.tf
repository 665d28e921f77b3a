variable "with_volume" {
  type    = bool
  default = true
}

variable "gpu_types" {
  type    = list(string)
  default = ["NVIDIA RTX A5000", "NVIDIA L40S"]
}

variable "model" {
  type    = string
  default = "small"
}

data "runpod_gpu_types" "all" {}

data "runpod_data_centers" "all" {}

data "runpod_container_registry_auths" "all" {}

data "runpod_template" "handler" {
  id = runpod_template.handler.id
}

resource "runpod_network_volume" "data" {
  count = var.with_volume ? 1 : 0

  name           = "data"
  size           = 50
  data_center_id = "EU-RO-1" # near the team
}

resource "runpod_container_registry_auth" "ghcr" {
  name     = "ghcr"
  username = "deploy"
  password = "not-a-real-token"
}

resource "runpod_ecr_delegation" "models" {
  name     = "models"
  resource = "arn:aws:ecr:eu-west-1:111122223333:repository/models"
}

resource "runpod_pod" "trainer" {
  name                 = "trainer"
  image_name           = "example/trainer:1"
  template_id          = ""
  gpu_type_id          = "NVIDIA GeForce RTX 4090"
  gpu_count            = 1
  cloud_type           = "SECURE"
  container_disk_in_gb = 30
  ports                = "8888/http, 22/tcp"
  start_ssh            = true
  interruptible        = false

  # Without the network volume, the Pod has a disk of its own.
  network_volume_id = var.with_volume ? runpod_network_volume.data[0].id : null
  volume_in_gb      = 20
  volume_mount_path = "/data"

  env = [
    "MODEL=${var.model}", # chosen per workspace
    # The first = ends the key.
    "FLAGS=--seed=1",
  ]

  lifecycle {
    ignore_changes = [volume_mount_path, machine_id]
  }
}

resource "runpod_template" "handler" {
  name                       = "handler"
  image_name                 = "example/handler:2"
  is_serverless              = true
  container_disk_in_gb       = 15
  volume_in_gb               = 0
  docker_entrypoint          = ["sh", "-c"]
  docker_start_cmd           = ["python handler.py --fast"]
  container_registry_auth_id = runpod_container_registry_auth.ghcr.id
  ports                      = ["8888/http", "22/tcp"]
  readme                     = ""
}

resource "runpod_endpoint" "fixed" {
  name                 = "fixed"
  template_id          = runpod_template.handler.id
  gpu_type_ids         = ["NVIDIA A40"]
  flashboot            = true
  workers_max          = 2
  execution_timeout_ms = 60000
  network_volume_id    = ""
  min_cuda_version     = ""
  env                  = {}

  lifecycle {
    ignore_changes = [execution_timeout_ms]
  }
}

resource "runpod_endpoint" "regional" {
  for_each = toset(["eu", "us"])

  name         = "regional-${each.key}"
  template_id  = runpod_template.handler.id
  gpu_type_ids = var.gpu_types
  scaler_type  = "REQUEST_COUNT"
  scaler_value = 2
  idle_timeout = 5

  depends_on = [runpod_endpoint.fixed]
}

resource "runpod_machine" "rack" {
  name        = "rack"
  gpu_type_id = "NVIDIA A40"
}

module "worker" {
  source = "./modules/worker"

  template_id = runpod_template.handler.id
  ports       = "8000/http"
  env         = ["ROLE=batch"]
}

resource "runpod_pod_action" "wake" {
  pod_id = module.worker.pod.id
  action = "resume"
}
