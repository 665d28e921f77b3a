category: Billing

resources:
  cost_center:
    description: A label that groups the charges of Pods, clusters, Serverless endpoints and network volumes.
    operations:
      create: createCostCenter
      read: getCostCenter
      update: updateCostCenter
      delete: deleteCostCenter
      list: listCostCenters
    attributes:
      name: { api: value, trimmed: true }
    ignore:
      resources: Managed by `runpod_cost_center_attachment`.
  cost_center_attachment:
    description: Puts the charges of one object in a cost center. An object can be in only one.
    operations: { create: attachCostCenterResource, delete: detachCostCenterResource, list: listCostCenterResources }
    attributes:
      resource_id: { api: resourceId, read: id }
      resource_type: { api: resourceType, read: type }
      id:
        type: string
        format: "${cost_center_id}/${resource_type}/${resource_id}"
        description: The three arguments, joined as `terraform import` takes them.

data_sources:
  cost_center:
    description: Reads one cost center, by id or by name.
    operations: { read: getCostCenter, list: listCostCenters }
    attributes: &named
      name: { api: value }
  cost_centers:
    description: Lists the account's cost centers.
    operations: { list: listCostCenters }
    attributes: *named
