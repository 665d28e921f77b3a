data "runpod_catalog_template" "torch" {
  id = "runpod-torch"
}

output "versions" {
  value = data.runpod_catalog_template.torch.versions[*].version
}
