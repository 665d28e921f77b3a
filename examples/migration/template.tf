resource "runpod_template" "worker" {
  name                       = "caption-worker"
  image_name                 = "ghcr.io/example/captions:3"
  is_serverless              = true
  docker_start_cmd           = ["sh", "-c", "python handler.py --fast"]
  container_registry_auth_id = ""
  readme                     = ""
}
