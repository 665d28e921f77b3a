category: Storage

resources:
  network_volume:
    description: Storage in one data center that outlives the Pods and workers that mount it. It bills by its size.
    operations:
      create: createNetworkVolume
      read: getNetworkVolume
      update: updateNetworkVolume
      delete: deleteNetworkVolume
      list: listNetworkVolumes
    newest_first: true
    # A volume can't be deleted in its first five minutes.
    delete_retries: [409]
    timeouts: { create: 5m, delete: 10m }
    was: { find_by: [name, data_center, size], kept: [id, name, size] }
    deletion_protection: true
    filters: &filters
      name: name
      tags: { field: tags, pairs: { key: key, value: value } }
    data_loss: { message: Everything on the volume is deleted with it. }
    attributes:
      data_center: { catalog: data_centers, was: data_center_id }
      type: { was: { name: storage_tier, convert: blank_is_unset } }
      size: { grow_only: true }
      tags: { type: map(string), local: true, description: "Tags, which lie over the provider's `default_tags`. Those set elsewhere are left alone." }
      tags_all: { type: map(string), dead: true, description: "`tags` and the provider's `default_tags` together, or null if there are none." }
      default_cost_center: { type: string, dead: true, description: "The provider's setting, which applies unless the object is in another cost center." }
    ignore:
      tags: The provider shows only those that it manages.
      costCenter: Managed by `runpod_cost_center_attachment`.

data_sources:
  network_volume:
    description: Reads one network volume, by id or by name.
    operations: { read: getNetworkVolume, list: listNetworkVolumes }
  network_volumes:
    description: Lists the account's network volumes.
    operations: { list: listNetworkVolumes }
    filters: *filters
    ignore_arguments:
      filters: It takes JSON text, and knows only tags.
