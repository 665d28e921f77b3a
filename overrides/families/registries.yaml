category: Credentials

resources:
  registry:
    description: A user name and password for pulling private images. Any change replaces it, and gives it a new id.
    operations: { create: createRegistry, read: getRegistry, delete: deleteRegistry, list: listRegistries }
    # Refused until the last Pod that uses it is gone.
    delete_retries: [400]
    timeouts: { create: 5m, delete: 1m }
    attributes:
      password: { sensitive: true, write_only: true }
  registry_delegation:
    description: Lets Runpod pull from an Amazon ECR repository without a stored password.
    operations: { create: createDelegation, delete: revokeDelegation, list: listDelegations }

data_sources:
  registries:
    description: Lists the account's registry credentials, without their secrets.
    operations: { list: listRegistries }
    attributes:
      username:
        type: string
        dead: true
        description: Always null.
        deprecated: No API reports the user name.
  registry_delegations:
    description: Lists the account's Amazon ECR delegations.
    operations: { list: listDelegations }
