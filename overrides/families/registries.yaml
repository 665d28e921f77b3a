category: Credentials

resources:
  registry:
    description: >-
      A user name and password for pulling private images. Both change in place, and later pulls use the new ones.
      A new `name` replaces it, and the API won't delete one that a Pod uses, so set `create_before_destroy` for that.
    operations: { create: createRegistry, read: getRegistry, update: updateRegistry, delete: deleteRegistry, list: listRegistries }
    was: { name: container_registry_auth, kept: [id, name, password, username] }
    # Refused until the last Pod that uses it is gone.
    delete_retries: [400]
    timeouts: { create: 5m, delete: 1m }
    attributes:
      password: { sensitive: true, write_only: true }
  registry_delegation:
    description: Lets Runpod pull from an Amazon ECR repository without a stored password.
    operations: { create: createDelegation, delete: revokeDelegation, list: listDelegations }
    was:
      name: ecr_delegation
      kept: [id, name, aws_region, aws_user, created_at, docker_registry_uri, repository, tag, resource]

data_sources:
  registry:
    description: Reads one registry credential, by id or by name, without its user name and password.
    operations: { read: getRegistry, list: listRegistries }
  registries:
    description: Lists the account's registry credentials, without their secrets.
    operations: { list: listRegistries }
    was: { name: container_registry_auths, list: container_registry_auths, kept: [registries.id, registries.name] }
    removed:
      registries.username: { only: value, advice: Read it from the `runpod_registry` resource instead. }
      registries.password: &unreported No API reports it.
      registries.created_at: *unreported
      registries.updated_at: *unreported
    attributes:
      username:
        type: string
        dead: true
        description: Always null.
        deprecated: No API reports the user name.
  registry_delegations:
    description: Lists the account's Amazon ECR delegations.
    operations: { list: listDelegations }
    was:
      name: ecr_delegations
      list: ecr_delegations
      kept: [delegations.id, delegations.name, delegations.aws_region, delegations.aws_user,
        delegations.created_at, delegations.docker_registry_uri, delegations.repository, delegations.tag]
    removed:
      delegations.resource: Read it from the `runpod_registry_delegation` resource instead.
