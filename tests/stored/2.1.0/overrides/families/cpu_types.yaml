category: Catalog
flatten: [price, vcpu]
arguments:
  vcpu_count: { only_when: { include: present }, checks: { power_of_two: true } }
rules:
  - together: [include, product]

data_sources:
  cpu_type:
    description: Reads one CPU flavor, with its prices and, on request, its stock.
    operations: { read: getCpuType, list: listCpuTypes }
  cpu_types:
    description: Lists the CPU flavors, with their prices and, on request, their stock.
    operations: { list: listCpuTypes }
    as: cpu_types
