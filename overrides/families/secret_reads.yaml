category: Credentials
attributes:
  reference:
    type: string
    format: "{{ RUNPOD_SECRET_${name} }}"
    description: The text to put in `env`, which Runpod replaces with the value.

data_sources:
  secret:
    description: Reads one secret, by id or by name. The API never returns its value.
    operations: { read: getSecret, list: listSecrets }
  secrets:
    description: Lists the account's secrets, without their values.
    operations: { list: listSecrets }
