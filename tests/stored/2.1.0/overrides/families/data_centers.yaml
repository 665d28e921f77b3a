category: Catalog

data_sources:
  data_center:
    description: Reads one data center and, on request, its stock.
    operations: { read: getDataCenter, list: listDataCenters }
  data_centers:
    description: Lists the data centers that match the filters and, on request, their stock.
    operations: { list: listDataCenters }
    attributes:
      region: { was: location }
    was: { kept: [data_centers.id, data_centers.name, data_centers.global_network] }
