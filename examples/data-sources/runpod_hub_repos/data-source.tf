data "runpod_hub_repos" "language" {
  search = "language"
  source = "official"
}

output "names" {
  value = data.runpod_hub_repos.language.repos[*].name
}
