category: Catalog

data_sources:
  hub_repo:
    description: Reads one repository of the Runpod Hub, by id or by name, with what it takes to deploy its latest release.
    operations: { read: getCatalogRepo, list: listCatalogRepos }
    attributes:
      readme: { shim: getCatalogRepoReadme.text, description: "The repository's description, in Markdown." }
  hub_repos:
    description: Searches the repositories of the Runpod Hub.
    operations: { list: listCatalogRepos }
