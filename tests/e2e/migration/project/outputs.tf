locals {
  endpoints = values(runpod_endpoint.regional)
}

output "trainer" {
  value = <<-EOT
    ${runpod_pod.trainer.image_name} on ${runpod_pod.trainer.ports}
    %{for entry in sort(runpod_pod.trainer.env)}${entry};%{endfor}
    ${runpod_pod.trainer.network_volume_id} at ${runpod_pod.trainer.volume_mount_path}
  EOT
}

output "data_centers" {
  value = runpod_network_volume.data[*].data_center_id
}

output "scalers" {
  value = { for endpoint in local.endpoints : endpoint.name => endpoint.scaler_value }
}

output "fixed" {
  value = [runpod_endpoint.fixed.flashboot, runpod_endpoint.fixed.gpu_type_ids, runpod_endpoint.fixed.network_volume_id]
}

output "command" {
  value = runpod_template.handler.docker_start_cmd
}

output "worker" {
  value = "${module.worker.pod.ports} with ${module.worker.pod.volume_in_gb} GB"
}

output "a40_memory" {
  value = one([for gpu in data.runpod_gpu_types.all.gpu_types : gpu.memory_in_gb if gpu.id == "NVIDIA A40"])
}

output "credentials" {
  value = data.runpod_container_registry_auths.all.container_registry_auths[*].name
}

output "handler_image" {
  value = data.runpod_template.handler.image_name
}
