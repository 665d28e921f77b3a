category: Pods
operations: { read: getPod }
arguments:
  pod_id: { api: id }
attributes:
  password: { api: env.JUPYTER_PASSWORD, sensitive: true, description: "The password, or null if the Pod has none." }
ignore:
  "*": The `runpod_pod` data source has the rest.

data_sources:
  pod_jupyter_password:
    description: >-
      Reads the Jupyter password that Runpod generates for a Pod with `start_jupyter`. It is kept out of `env`
      everywhere else, and reading it here puts it in state. The ephemeral resource of the same name doesn't.

ephemeral_resources:
  pod_jupyter_password:
    description: >-
      Reads the Jupyter password that Runpod generates for a Pod with `start_jupyter`, and keeps it out of plans and
      state.
