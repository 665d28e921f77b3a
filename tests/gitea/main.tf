terraform {
  required_providers {
    gitea = { source = "gitea/gitea" }
  }
}

variable "admin_token" {
  description = "Only an administrator can make users. Everything else uses GITEA_API_KEY."
  type        = string
  sensitive   = true
}

variable "edition" {
  description = "Change it to update every object that has an update."
  type        = string
  default     = "first"
}

provider "gitea" {
  alias   = "admin"
  api_key = var.admin_token
}

locals {
  owner = gitea_repository.site.owner
  repo  = gitea_repository.site.name
}

resource "gitea_user" "writer" {
  provider   = gitea.admin
  username   = "writer"
  login_name = "writer"
  email      = "writer@example.com"
  password   = "Change-me-1234"
  full_name  = "The ${var.edition} writer"
}

resource "gitea_organization" "acme" {
  username    = "acme"
  website     = "https://example.com"
  description = "The ${var.edition} organization"
}

resource "gitea_team" "docs" {
  org         = gitea_organization.acme.name
  name        = "docs"
  units_map   = { "repo.code" = "read", "repo.issues" = "write" }
  description = "The ${var.edition} team"
}

resource "gitea_team_member" "writer" {
  team_id  = gitea_team.docs.id
  username = gitea_user.writer.username
}

resource "gitea_repository" "site" {
  owner       = gitea_organization.acme.name
  name        = "site"
  private     = true
  description = "The ${var.edition} repository"
}

resource "gitea_collaborator" "writer" {
  owner        = local.owner
  repo         = local.repo
  collaborator = gitea_user.writer.username
  permission   = var.edition == "first" ? "read" : "admin"
}

resource "gitea_repository_label" "bug" {
  owner       = local.owner
  repo        = local.repo
  name        = "bug"
  color       = "#ee0701"
  description = "The ${var.edition} label"
}

resource "gitea_milestone" "launch" {
  owner       = local.owner
  repo        = local.repo
  title       = "Launch"
  description = "The ${var.edition} milestone"
}

resource "gitea_issue" "typo" {
  owner     = local.owner
  repo      = local.repo
  title     = "Fix the typo"
  milestone = gitea_milestone.launch.id
  labels    = [gitea_repository_label.bug.id]
  body      = "The ${var.edition} issue"
}

resource "gitea_repository_hook" "ci" {
  owner                = local.owner
  repo                 = local.repo
  type                 = "gitea"
  events               = ["release", "create"]
  authorization_header = "Bearer for-the-hook"
  config               = { url = "http://127.0.0.1:3000/hook", content_type = "json" }
  branch_filter        = var.edition
}

resource "gitea_branch_protection" "main" {
  owner                   = local.owner
  repo                    = local.repo
  rule_name               = "main"
  required_approvals      = 1
  protected_file_patterns = "${var.edition}.txt"
}

resource "gitea_repository_key" "deploy" {
  owner     = local.owner
  repo      = local.repo
  title     = "deploy"
  read_only = true
  key       = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIN66QoQBTCgRSqAVG+SRqpbXv7uC8paKP120DtvqjQyp"
}

resource "gitea_repository_actions_variable" "edition" {
  owner = local.owner
  repo  = local.repo
  name  = "edition"
  value = var.edition
}

resource "gitea_repository_actions_secret" "token" {
  owner       = local.owner
  repo        = local.repo
  name        = "deploy_token"
  data        = "${var.edition}-secret-value"
  description = "The ${var.edition} secret"
}

resource "gitea_oauth_application" "portal" {
  name                = "The ${var.edition} portal"
  redirect_uris       = ["https://example.com/callback"]
  confidential_client = true
}
