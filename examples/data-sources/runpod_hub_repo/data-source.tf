data "runpod_hub_repo" "vllm" {
  name = "vLLM"
}

output "image" {
  value = data.runpod_hub_repo.vllm.latest_release.image
}
