description: >-
  A value that Runpod puts into a container's environment when it boots. Only its `reference` appears in
  `env`, so no read of a Pod, endpoint or template shows the value.
category: Credentials
operations: { create: createSecret, read: getSecret, update: updateSecret, delete: deleteSecret, list: listSecrets }
rules:
  - refuse: { name: { pattern: '(?i)^runpod' } }
    statement: "`name` can't start with RUNPOD, in any case."
    message: A secret's `name` can't start with RUNPOD, in any case.
attributes:
  value: { sensitive: true, write_only: true }
  description: { clear: "", null_if_empty: true }
  created_at: { stable: true }
  value_last_updated_at: { follows: [value] }
  reference:
    type: string
    format: "{{ RUNPOD_SECRET_${name} }}"
    description: The text to put in `env`, which Runpod replaces with the value.
