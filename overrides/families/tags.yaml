category: Account

data_sources:
  tags:
    description: Lists the account's tags, which are pairs of a key and a value, whether or not anything has them.
    operations: { list: listTags }
    filters: { key: key, value: value }
  tag_resources:
    description: Lists the objects of every type that have one tag.
    operations: { list: listTagResources }
