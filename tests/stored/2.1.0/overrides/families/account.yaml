category: Account

data_sources:
  account:
    description: Reads whose account the API key acts for. For a team's key, that is the team's owner.
    operations: { read: getAccount }
  user:
    description: Reads the account's id and email address through GraphQL.
    category: Deprecated
    deprecated: Use the `runpod_account` data source, which needs no GraphQL.
    operations: { read: myself }
    attributes:
      id: { description: The id of the account. }
      email: { description: The email address of the account. }
      cloud_type: &no_text { type: string, dead: true, description: Always null. }
      name: *no_text
      pub_key: *no_text
      gpu_limit: &no_number { type: number, dead: true, description: Always null. }
      gpu_usage: *no_number
      storage_limit: *no_number
      storage_usage: *no_number
      verified: { type: bool, dead: true, description: Always null. }
    was: { kept: [id, name, cloud_type, email, gpu_limit, gpu_usage, storage_limit, storage_usage, verified] }
    removed:
      pub_key: { only: value, advice: The `runpod_account_ssh_keys` resource has the account's keys. }
