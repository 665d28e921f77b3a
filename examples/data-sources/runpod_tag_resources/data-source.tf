data "runpod_tags" "teams" {
  key = "team"
}

data "runpod_tag_resources" "team" {
  for_each = { for tag in data.runpod_tags.teams.tags : tag.value => tag.id }
  tag_id   = each.value
}

output "objects_by_team" {
  value = { for team, found in data.runpod_tag_resources.team : team => found.resources }
}
