description: >-
  The SSH public keys of the account, which Pods with `start_ssh` accept. Declare it once: it owns the
  whole set, and removes keys that it doesn't list.
category: Account
operations:
  create: updateSshKeys
  read: getSshKeys
  update: updateSshKeys
  delete: { operation: updateSshKeys, send: { keys: [] }, when: { remove_on_destroy: true } }
attributes:
  id: { type: string, format: account, description: Always `account`. }
  # file() keeps a key's final newline, which the API refuses.
  keys: { type: set(string), trimmed: true }
  remove_on_destroy:
    type: bool
    local: true
    default: false
    send_default: true
    description: Whether destroying this resource removes all keys from the account.
