# The whole list: a key that is on the account and not here is removed.
resource "runpod_account_ssh_keys" "team" {
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA laptop",
  ]

  remove_on_destroy = true
}
