category: Storage

resources:
  global_volume:
    description: Storage that Pods and GPU endpoints can mount in any data center. It bills by use.
    operations:
      create: createGlobalVolume
      read: getGlobalVolume
      update: updateGlobalVolume
      delete: deleteGlobalVolume
      list: listGlobalVolumes
    # Refused until whatever mounts it is gone.
    delete_retries: [409]
    timeouts: { create: 5m, delete: 2m }
    deletion_protection: true
    filters: { name: name }
    data_loss: { message: Everything on the volume is deleted with it. }
    rules:
      - refuse: { name: { pattern: '^\s|\s$' } }
        statement: "`name` can't start or end with whitespace, which the API trims."
        message: The API trims `name`, so it must not start or end with whitespace.
    attributes:
      created_at: { stable: true }
      created_by_user_id: { stable: true }

data_sources:
  global_volume:
    description: Reads one global volume, by id or by name.
    operations: { read: getGlobalVolume, list: listGlobalVolumes }
  global_volumes:
    description: Lists the account's global volumes.
    operations: { list: listGlobalVolumes }
    filters: { name: name }
