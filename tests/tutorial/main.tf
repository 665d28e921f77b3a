terraform {
  required_providers {
    kanban = { source = "kanban/kanban" }
  }
}

resource "kanban_board" "launch" {
  name  = "Launch"
  topic = "Everything before the release"
}

resource "kanban_card" "docs" {
  board_id = kanban_board.launch.id
  title    = "Write the docs"
  column   = "todo"
  labels   = ["writing"]
}
