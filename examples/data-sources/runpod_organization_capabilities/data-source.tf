data "runpod_organization_capabilities" "all" {}

output "capabilities" {
  value = flatten([for it in data.runpod_organization_capabilities.all.families : formatlist("%s:%s", it.family, it.verbs)])
}
