data "runpod_catalog_templates" "official" {
  source = "official"
}

output "images" {
  value = {
    for template in data.runpod_catalog_templates.official.templates : template.id => template.image
  }
}
