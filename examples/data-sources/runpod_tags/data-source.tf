data "runpod_tags" "teams" {
  key = "team"
}

output "teams" {
  value = data.runpod_tags.teams.tags[*].value
}
