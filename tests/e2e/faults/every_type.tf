resource "runpod_cluster" "a" {
  name              = "cluster"
  type              = "TRAINING"
  gpu_type_id       = "NVIDIA H100 80GB HBM3"
  gpu_count_per_pod = 8
  pod_count         = 2
  image             = "trainer:1"
  ports             = ["22/tcp"]
  env               = { NCCL_DEBUG = "WARN" }
}

resource "runpod_cost_center" "a" {
  name = " Research "
}

resource "runpod_cost_center_attachment" "a" {
  cost_center_id = runpod_cost_center.a.id
  resource_type  = "NETWORK_VOLUME"
  resource_id    = runpod_network_volume.a.id
}

resource "runpod_global_volume" "a" {
  name = "weights"
}

resource "runpod_machine" "a" {
  name = "host"
}

resource "runpod_network_volume" "a" {
  name        = "data"
  size        = 10
  data_center = "EU-RO-1"
}

resource "runpod_registry" "a" {
  name     = "registry"
  username = "robot"
  password = "a-registry-password"
}

resource "runpod_registry_delegation" "a" {
  name     = "delegation"
  resource = "arn:aws:ecr:us-east-2:123456789012:repository/acme/trainer"
}

resource "runpod_secret" "a" {
  name  = "token"
  value = "a-secret-value"
}

resource "runpod_serverless_endpoint" "a" {
  name           = "endpoint"
  endpoint_type  = "QUEUE"
  image          = "worker:1"
  env            = { MODEL = "small" }
  gpu_pools      = ["ADA_48_PRO", "ADA_24"]
  excluded_types = ["NVIDIA L40"]
  scaling_type   = "QUEUE_DELAY"
  scaling_value  = 0.7
  workers_min    = 1
}

resource "runpod_template" "a" {
  name              = "template"
  image             = "trainer:1"
  docker_entrypoint = ["python", "train.py"]
  persistent_volume = { size = 50, path = "/workspace" }
}
