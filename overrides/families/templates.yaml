category: Templates
attributes:
  docker_entrypoint: { api: entrypoint }
ignore:
  cmd: The API stores it inside `args`.

resources:
  template:
    description: Container settings that Pods and clusters copy when they are created, and that endpoints follow.
    operations: { create: createTemplate, read: getTemplate, update: updateTemplate, delete: deleteTemplate, list: listTemplates }
    # The API refuses for about two minutes after the last Pod or endpoint has let go of it.
    delete_retries: [400]
    timeouts: { create: 5m, delete: 3m }
    filters: { name: name }
    rules:
      - at_most_one_of: [args, docker_entrypoint]
        message: >-
          The API stores the entrypoint inside `args`, so set only one of `args` and `docker_entrypoint`. For both an
          entrypoint and a command, write `args = jsonencode({ entrypoint = [...], cmd = [...] })`.
      - refuse: { readme: { pattern: '^\s*$' } }
        statement: "`readme` can't be blank, since the API would ignore it."
        message: The API ignores a blank `readme`, so it can't be cleared. Remove the argument to stop managing it.
    attributes:
      <<: &extras
        readme:
          shim: getTemplateReadme.text
          description: The template's description, in Markdown.
        earned: &earned
          shim: templateExtras.earned
          description: What the template has earned its creator, in US dollars. 0 for another account's.
          deprecated: &graphql REST v2 doesn't have it, so it goes through GraphQL, which Runpod is retiring.
        is_runpod: &is_runpod
          shim: templateExtras.isRunpod
          description: Whether Runpod publishes the template.
          deprecated: *graphql
        runtime_in_min: &runtime_in_min
          shim: templateExtras.runtimeInMin
          description: How many minutes Pods have run it. 0 for another account's.
          deprecated: *graphql
      earned: { <<: *earned, gauge: true }
      is_runpod: { <<: *is_runpod, stable: true }
      runtime_in_min: { <<: *runtime_in_min, gauge: true }
      readme:
        shim: getTemplateReadme.text
        hook: write_readme
        was: &unset { convert: blank_is_unset }
        trimmed: true
        null_if_empty: true
        description: The template's description, in Markdown.
        deprecated: REST v2 can only read it, so writing it goes through GraphQL, which Runpod is retiring.
      image: { was: image_name }
      disk: { was: { name: container_disk_in_gb, convert: blank_is_unset } }
      category: { send_default: true, was: *unset }
      public: { send_default: true, was: is_public }
      serverless: { send_default: true, was: is_serverless }
      start_jupyter: { send_default: true }
      start_ssh: { send_default: true }
      registry: { was: { name: container_registry_auth_id, convert: blank_is_unset } }
      args:
        unquoted: true
        clear: ""
        may_be_json: true
        follows: [docker_entrypoint]
        repeats: docker_entrypoint
        was: { name: docker_start_cmd, convert: { command: docker_entrypoint } }
      docker_entrypoint: { follows: [args], repeats: args, unquoted: true, was: { <<: *unset, unless: args } }
      ports: { unordered: true, was: *unset }
      allowed_cuda_versions: { unordered: true }
      env: { merge: true, write_only: true, was: *unset }
      persistent_volume:
        api: mounts.persistent
        was:
          from:
            - { name: volume_in_gb, as: size, convert: blank_is_unset, implied: 20, read_as: 0 }
            - { name: volume_mount_path, as: path, implied: /workspace, read_as: /workspace }
    was: { find_by: [name], kept: [id, name, earned, is_runpod, runtime_in_min] }
    uses: [wholeTemplate, saveTemplate]

data_sources:
  template:
    description: Reads one template. By id it also finds public templates; by name, only the account's.
    operations: { read: getTemplate, list: listTemplates }
    attributes:
      <<: *extras
      image: { was: image_name }
      disk: { was: container_disk_in_gb }
      public: { was: is_public }
      serverless: { was: is_serverless }
      registry: { was: container_registry_auth_id }
      args: { was: { name: docker_start_cmd, convert: command, read_as: [] } }
      mounts:
        was:
          from:
            - { name: volume_in_gb, as: persistent.size, read_as: 0 }
            - { name: volume_mount_path, as: persistent.path, read_as: /workspace }
    was: { kept: [id, name, category, docker_entrypoint, earned, env, is_runpod, ports, readme, runtime_in_min] }
  templates:
    description: Lists the account's templates.
    operations: { list: listTemplates }
    filters: { name: name }
    ignore:
      env: It would copy the secrets of every template into state.
  catalog_template:
    description: >-
      Reads one published template, with its versions. `id` may also be that of a line of versions, which gives its
      first current tag. By name, it finds only Runpod's own.
    operations: { read: getCatalogTemplate, list: listPublicTemplates }
    attributes:
      readme: { shim: getPublicTemplateReadme.text, description: "The template's description, in Markdown." }
    arguments:
      id: { description: "The id of a template, or of a line of versions." }
  catalog_templates:
    description: Searches the templates that Runpod and its community have published.
    operations: { list: listPublicTemplates }
    arguments:
      source: { send_default: true }
