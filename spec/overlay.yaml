# What Runpod has published since 2026-08-18 (up to 2026-11-28), and corrections.
# Every action fits runpod-v2.yaml and Runpod's own file alike, and changes no value but those that it `x-replaces`.
overlay: 1.0.0
info: { title: Additions and corrections to the Runpod REST API, version: '2026-11-28' }
x-only-adds: true

actions:
  # Status codes

  - description: Answers for a conflict and for an oversized request or page.
    target: $.components.responses
    update:
      ConflictError:
        description: The current state forbids this.
        content: &problem { application/problem+json: { schema: { $ref: '#/components/schemas/ErrorResponse' } } }
      ContentTooLargeError: { description: The request or the page that it asks for is too big., content: *problem }

  - description: Every write can be refused as too large.
    target: $.paths.*['post', 'put', 'patch'].responses
    update: { '413': &too_large { $ref: '#/components/responses/ContentTooLargeError' } }

  - description: A network volume cannot be deleted in its first five minutes.
    target: $.paths['/v2/network-volumes/{id}'].delete.responses
    update: { '409': &conflict { $ref: '#/components/responses/ConflictError' } }

  - description: Writing SSH keys can fail as a bad request.
    target: $.paths['/v2/account/ssh-keys'].put.responses
    update: { '400': &bad_request { $ref: '#/components/responses/BadRequestError' } }

  - description: Creating a delegation can fail as a bad request.
    target: $.paths['/v2/registries/delegations'].post.responses
    update: { '400': *bad_request }

  - description: Delegations need an API key like everything else.
    target: $.paths['/v2/registries/delegations', '/v2/registries/delegations/{id}']['get', 'post', 'delete'].responses
    update:
      '401': &unauthorized { $ref: '#/components/responses/UnauthorizedError' }
      '403': &forbidden { $ref: '#/components/responses/ForbiddenError' }

  # Paging

  - description: Cursors and page sizes.
    target: $.components
    update:
      parameters:
        Cursor: { name: cursor, in: query, required: false, schema: { type: string, minLength: 1 }, description: 'Where the page starts, as the page before it reported.' }
        Limit: { name: limit, in: query, required: false, schema: { type: integer, minimum: 1, maximum: 1000, default: 1000 }, description: Most items on one page. }
      schemas:
        Pagination:
          type: object
          required: [nextCursor, hasNextPage]
          properties:
            nextCursor: { type: [string, 'null'], description: 'Where the next page starts, if there is one.' }
            hasNextPage: { type: boolean, description: Whether more items follow. }

  - description: The main lists take a cursor and a page size.
    target: $.paths['/v2/pods', '/v2/clusters', '/v2/serverless', '/v2/serverless/{id}/releases', '/v2/templates', '/v2/network-volumes'].get
    update:
      parameters: &paging
        - &cursor { $ref: '#/components/parameters/Cursor' }
        - &limit { $ref: '#/components/parameters/Limit' }
      responses: { '413': *too_large }

  - description: A bad cursor or page size is refused.
    target: $.paths['/v2/pods', '/v2/clusters', '/v2/serverless', '/v2/network-volumes'].get.responses
    update: { '422': &invalid { $ref: '#/components/responses/UnprocessableEntityError' } }

  - description: The main lists say whether more pages follow.
    target: $.components.schemas['ListPodsResponse', 'ListClustersResponse', 'ListEndpointsResponse', 'ListEndpointReleasesResponse', 'ListTemplatesResponse', 'ListNetworkVolumesResponse']
    update:
      required: [pagination]
      properties:
        pagination: &pagination { $ref: '#/components/schemas/Pagination', description: How to get the next page. }

  - description: A list of Pods that comes whole.
    target: $.components.schemas
    update:
      PodList:
        type: object
        required: [pods]
        properties:
          pods: { type: array, items: { $ref: '#/components/schemas/Pod' }, description: The Pods. }

  - description: The Pods of a cluster are not paged.
    x-replaces: ['#/components/schemas/ListPodsResponse']
    target: $.paths['/v2/clusters/{id}/pods'].get.responses['200'].content['application/json'].schema
    update: { $ref: '#/components/schemas/PodList' }

  # Tags and cost centers on reads

  - description: How an object refers to its tags and its cost center.
    target: $.components.schemas
    update:
      TagReference:
        type: object
        required: [id, key, value]
        properties:
          id: { type: string, description: ID of the tag. }
          key: { type: string, description: Name of the tag. }
          value: { type: string, description: 'Value of the tag, which may be empty.' }
      CostCenterReference:
        type: object
        required: [id, value]
        properties: &cost_center_fields
          id: { type: string, description: ID of the cost center. }
          value: { type: string, description: Name of the cost center. }

  - description: Pods report their tags and cost center, and their hourly rate even when stopped.
    target: $.components.schemas.Pod.allOf[?@.properties].properties
    update:
      cost: { description: "Price of the Pod's compute while it runs, in USD per hour; a stopped Pod reports it too." }
      tags: &tags { type: array, readOnly: true, items: { $ref: '#/components/schemas/TagReference' }, description: 'Attached tags, if the API key may see them.' }
      costCenter: &charged_to { allOf: [{ $ref: '#/components/schemas/CostCenterReference' }], readOnly: true, description: 'Cost center that the charges go to, if there is one and the API key may see it.' }

  - description: Endpoints report their tags and cost center.
    target: $.components.schemas.Endpoint.allOf[?@.properties].properties
    update: &labels { tags: *tags, costCenter: *charged_to }

  - description: Clusters and network volumes report their tags and cost center.
    target: $.components.schemas['Cluster', 'NetworkVolume'].properties
    update: *labels

  # The container's command

  - description: The command can be given as lists of words.
    target: $.components.schemas.BaseContainerConfig.properties
    update:
      entrypoint: { type: array, items: { type: string }, description: "Program to run in place of the image's `ENTRYPOINT`, one word per item." }
      cmd: { type: array, items: { type: string }, description: "Command to run in place of the image's `CMD`, one word per item." }

  # An `allOf` can only narrow, so the shared schema admits null and each request takes it away again.
  - description: 'Correction: `args` can be null in reads.'
    x-replaces: [string]
    target: $.components.schemas.BaseContainerConfig.properties.args
    update: { type: [string, 'null'] }

  - description: 'Correction: `args` still cannot be null in requests.'
    target: $.components.schemas['CreatePodRequest', 'UpdatePodRequest', 'CreateEndpointRequest', 'UpdateEndpointRequest', 'CreateTemplateRequest', 'UpdateTemplateRequest', 'CreateClusterRequest'].allOf[?@.properties].properties
    update:
      args: { type: string, description: 'Command for the container, as one shell-style string.' }

  # Pods

  - description: A GPU Pod reports its vCPUs and RAM, and can ask for a least amount of each.
    target: $.components.schemas
    update:
      BaseGpuConfig:
        type: object
        required: [id]
        properties:
          id: { type: string, description: 'ID of the GPU type, such as `NVIDIA GeForce RTX 4090`.' }
          count: { type: integer, minimum: 1, maximum: 1024, default: 1, description: How many GPUs the Pod has. }
      GpuConfig:
        required: [vcpuCount, memory]
        properties:
          count: { maximum: 1024 }
          vcpuCount: { type: number, format: double, minimum: 1, description: How many vCPUs come with all of the Pod's GPUs together. }
          memory: { type: number, format: double, minimum: 1, description: "System RAM that comes with all of the Pod's GPUs together, in GB." }

  - description: Creating a GPU Pod does not take the figures that reads report.
    x-replaces: ['#/components/schemas/GpuConfig']
    target: $.components.schemas.CreateGpuConfig.allOf[0]
    update: { $ref: '#/components/schemas/BaseGpuConfig' }

  - description: Least RAM and vCPUs for each GPU.
    target: $.components.schemas.CreateGpuConfig.allOf[?@.properties].properties
    update:
      minRamPerGpu: { type: integer, minimum: 1, maximum: 65536, description: Places the Pod only on a machine with at least this many GB of system RAM for each GPU. }
      minVcpuCountPerGpu: { type: integer, minimum: 1, maximum: 4096, description: Places the Pod only on a machine with at least this many vCPUs for each GPU. }

  - description: A Pod mounts up to four network volumes and one global volume.
    x-replaces: [1]
    target: $.components.schemas
    update:
      Mounts:
        properties:
          network: { maxItems: 4 }
          global: { type: array, maxItems: 1, items: { $ref: '#/components/schemas/GlobalMount' }, description: 'Global volume to mount, from any data center.' }
      GlobalMount:
        type: object
        additionalProperties: false
        required: [volumeId]
        properties:
          volumeId: &global_volume_id { type: string, description: ID of the global volume. }
          path: { type: string, description: 'Directory where the container sees the volume; left out, Runpod chooses.' }

  - description: Edits to a Pod's mounts.
    target: $.components.schemas
    update:
      UpdatePodMounts:
        type: object
        additionalProperties: false
        properties:
          persistent: { $ref: '#/components/schemas/PersistentMountPatch', description: 'Adds, grows or moves the persistent disk.' }
          network: { type: array, maxItems: 8, items: { $ref: '#/components/schemas/NetworkMountPatch' }, description: 'Network volumes to mount, move or unmount; the others stay.' }
          global: { type: array, maxItems: 2, items: { $ref: '#/components/schemas/GlobalMountPatch' }, description: 'Global volumes to mount, move or unmount; the others stay.' }
      PersistentMountPatch:
        type: object
        additionalProperties: false
        properties:
          size: { type: integer, minimum: 10, description: 'Size of the persistent disk in GB, which can grow but never shrink.' }
          path: { type: string, minLength: 1, description: Directory where the container sees the persistent disk. }
          remove: { type: boolean, description: 'Asks to drop the persistent disk, which Runpod always refuses.' }
      NetworkMountPatch:
        type: object
        additionalProperties: false
        required: [volumeId]
        properties:
          volumeId: { type: string, description: ID of the network volume. }
          path: &mount_path { type: string, minLength: 1, description: Directory where the container sees the volume. }
          remove: &unmount { type: boolean, description: Whether to unmount the volume; not together with a path. }
      GlobalMountPatch:
        type: object
        additionalProperties: false
        required: [volumeId]
        properties: { volumeId: *global_volume_id, path: *mount_path, remove: *unmount }

  - description: Updating a Pod's mounts takes a list of edits, not the wanted set.
    x-replaces: ['#/components/schemas/Mounts']
    target: $.components.schemas.UpdatePodRequest.allOf[?@.properties].properties.mounts
    update: { $ref: '#/components/schemas/UpdatePodMounts' }

  - description: 'Correction: the ID of a log event is opaque text, not a time.'
    target: $.components.parameters.LogLastEventID.schema.format
    remove: true

  # Global volumes

  - description: Operations on global volumes.
    target: $.paths
    update:
      /v2/global-volumes:
        get:
          operationId: listGlobalVolumes
          summary: Lists the global volumes of the account.
          parameters: *paging
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListGlobalVolumesResponse' } } } }
            '401': *unauthorized
            '403': *forbidden
            '413': *too_large
            '422': *invalid
            '429': &throttled { $ref: '#/components/responses/TooManyRequestsError' }
            default: &failure { description: Any other failure., content: *problem }
        post:
          operationId: createGlobalVolume
          summary: Creates storage that can be mounted in any data center and is billed by use.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateGlobalVolumeRequest' } } } }
          responses:
            '201': { description: Created., content: &global_volume { application/json: { schema: { $ref: '#/components/schemas/GlobalVolume' } } } }
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
      /v2/global-volumes/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the global volume. }
        get:
          operationId: getGlobalVolume
          summary: Reads one global volume.
          responses:
            '200': { description: Done., content: *global_volume }
            '401': *unauthorized
            '403': *forbidden
            '404': &not_found { $ref: '#/components/responses/NotFoundError' }
            '429': *throttled
            default: *failure
        patch:
          operationId: updateGlobalVolume
          summary: Renames a global volume.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateGlobalVolumeRequest' } } } }
          responses:
            '200': { description: Done., content: *global_volume }
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
        delete:
          operationId: deleteGlobalVolume
          summary: Deletes a global volume that nothing mounts, and its data.
          responses:
            '204': &no_content { description: 'Done, with nothing to return.' }
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '409': *conflict
            '429': *throttled
            default: *failure

  - description: Schemas of global volumes.
    target: $.components.schemas
    update:
      GlobalVolume:
        type: object
        required: [id, name, createdAt, createdByUserId]
        properties:
          id: *global_volume_id
          name: { type: string, description: 'Name of the global volume, which need not be unique.' }
          createdAt: { type: string, format: date-time, description: When the volume was created (RFC 3339). }
          createdByUserId: { type: [string, 'null'], description: 'ID of the user who created the volume, if known.' }
      CreateGlobalVolumeRequest:
        type: object
        additionalProperties: false
        required: [name]
        properties: &global_volume_fields
          name: { type: string, minLength: 1, maxLength: 191, pattern: '\S', description: 'Name of the global volume, which need not be unique.' }
      UpdateGlobalVolumeRequest: { type: object, additionalProperties: false, minProperties: 1, properties: *global_volume_fields }
      ListGlobalVolumesResponse:
        type: object
        required: [globalVolumes, pagination]
        properties:
          globalVolumes: { type: array, items: { $ref: '#/components/schemas/GlobalVolume' }, description: The global volumes. }
          pagination: *pagination

  # Serverless

  - description: Schemas of an endpoint's mounts.
    target: $.components.schemas
    update:
      EndpointMount:
        type: object
        additionalProperties: false
        required: [volumeId]
        properties:
          volumeId: { type: string, description: 'ID of the volume, which workers see at `/runpod-volume`.' }
      EndpointMounts:
        type: object
        required: [network, global]
        properties:
          network: &endpoint_network { type: array, items: &endpoint_mount { $ref: '#/components/schemas/EndpointMount' }, description: 'Network volumes that workers mount, at most one per data center.' }
          global: { type: array, items: *endpoint_mount, description: &endpoint_global 'Global volume that the workers of a GPU endpoint mount, in place of network volumes.' }
      EndpointMountsInput:
        type: object
        additionalProperties: false
        properties:
          network: *endpoint_network
          global: { type: array, maxItems: 1, items: *endpoint_mount, description: *endpoint_global }

  - description: An endpoint reports its mounts, which supersede its list of network volumes.
    target: $.components.schemas.Endpoint.allOf[?@.properties]
    update:
      required: [mounts]
      properties:
        mounts: { $ref: '#/components/schemas/EndpointMounts', description: &endpoint_mounts Volumes that workers mount; a change reaches only workers started after it. }
        networkVolumes: { deprecated: true }

  - description: An endpoint takes mounts, which supersede its list of network volumes.
    target: $.components.schemas['CreateEndpointRequest', 'UpdateEndpointRequest'].allOf[?@.properties].properties
    update:
      mounts: { $ref: '#/components/schemas/EndpointMountsInput', description: *endpoint_mounts }
      networkVolumes: { deprecated: true }

  - description: Operations on an endpoint's builds.
    target: $.paths
    update:
      /v2/serverless/{id}/builds:
        parameters:
          - &endpoint_id { name: id, in: path, required: true, schema: { type: string }, description: ID of the Serverless endpoint. }
        get:
          operationId: listEndpointBuilds
          summary: Lists the image builds of a Serverless endpoint that deploys from a Git repository.
          parameters:
            - *cursor
            - { name: limit, in: query, required: false, schema: { type: integer, minimum: 1, maximum: 100, default: 100 }, description: Most items on one page. }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListEndpointBuildsResponse' } } } }
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '413': *too_large
            '429': *throttled
            default: *failure
      /v2/serverless/{id}/builds/{buildId}:
        parameters:
          - *endpoint_id
          - { name: buildId, in: path, required: true, schema: { type: string }, description: ID of the build. }
        get:
          operationId: getEndpointBuild
          summary: Reads one image build of a Serverless endpoint.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Build' } } } }
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '429': *throttled
            default: *failure

  - description: Schemas of builds.
    target: $.components.schemas
    update:
      BuildState: { type: string, enum: [PENDING, BUILDING, UPLOADING, TESTING, COMPLETED, FAILED, CANCELLED, TEST_FAILED] }
      Build:
        type: object
        required: [id, status]
        properties:
          id: { type: string, description: ID of the build. }
          status: { $ref: '#/components/schemas/BuildState', description: 'How far the build has come, or how it ended.' }
          commitHash: { type: [string, 'null'], description: Short hash of the commit that was built. }
          commitMessage: { type: [string, 'null'], description: Message of that commit. }
          branch: { type: [string, 'null'], description: Branch that the commit came from. }
          commitDate: { type: [string, 'null'], format: date-time, description: When the commit was authored (RFC 3339). }
          imageName: { type: [string, 'null'], description: Full name of the image that the build made. }
          startedAt: { type: [string, 'null'], format: date-time, description: 'When the build began, once it has (RFC 3339).' }
          completedAt: { type: [string, 'null'], format: date-time, description: 'When the build ended, once it has (RFC 3339).' }
          error: { type: [string, 'null'], description: 'Why the build or its tests failed, if they did.' }
      ListEndpointBuildsResponse:
        type: object
        required: [builds, pagination]
        properties:
          builds: { type: array, items: { $ref: '#/components/schemas/Build' }, description: 'The builds, from latest to earliest.' }
          pagination: *pagination

  # Clusters

  - description: A cluster can pull a private image.
    x-replaces: ['#/components/schemas/BaseContainerConfig']
    target: $.components.schemas.CreateClusterRequest.allOf[0]
    update: { $ref: '#/components/schemas/ContainerConfig' }

  - description: A cluster mounts one network volume at most, and no global volume.
    target: $.components.schemas
    update:
      ClusterMounts:
        type: object
        additionalProperties: false
        properties:
          persistent:
            allOf: [{ $ref: '#/components/schemas/PersistentMount' }, { properties: { path: { type: string, minLength: 1, description: Directory where the container sees the persistent disk. } } }]
            description: Disk on each node's machine that survives restarts but not the cluster; not together with a network volume.
          network:
            type: array
            maxItems: 1
            items: { allOf: [{ $ref: '#/components/schemas/NetworkMount' }, { properties: { path: *mount_path } }] }
            description: Network volume that all nodes share.

  - description: A cluster can start from a template, and has mounts of its own kind.
    x-replaces: ['#/components/schemas/Mounts']
    target: $.components.schemas.CreateClusterRequest.allOf[?@.properties].properties
    update:
      templateId: { type: string, minLength: 1, description: 'ID of a Pod template to take the image, command, disk, environment and ports from; none of those may be set beside it.' }
      mounts: { $ref: '#/components/schemas/ClusterMounts' }

  # Registries, catalog and billing

  - description: Longest name and login of a registry credential.
    target: $.components.schemas.CreateRegistryRequest.properties
    update: { name: { maxLength: 191 }, username: { maxLength: 191 }, password: { maxLength: 16384 } }

  - description: A GPU type in stock reports the least that comes with it.
    target: $.components.schemas.GpuType.properties
    update:
      minVcpuCount: { type: integer, description: 'Fewest vCPUs that come with the requested number of GPUs, if availability was asked for and there is stock.' }
      minRam: { type: integer, description: 'Least system RAM in GB that comes with the requested number of GPUs, if availability was asked for and there is stock.' }

  - description: The Serverless fee is now part of the compute charges, in the account's report.
    target: $.components.schemas.BillingAmounts.properties.serverlessFeeAmount
    update: &no_fee { deprecated: true, description: 'Always 0, since the fee is part of the charges for GPU and CPU time.' }

  - description: The Serverless fee is now part of the compute charges, in the Serverless report.
    target: $.components.schemas.ServerlessBillingAmounts.properties.feeAmount
    update: *no_fee

  # The account and its secrets

  - description: Operations on the account and its secrets.
    target: $.paths
    update:
      /v2/account:
        get:
          operationId: getAccount
          summary: Reads whose account the API key acts for.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Account' } } } }
            '401': *unauthorized
            '403': *forbidden
            '429': *throttled
            default: *failure
      /v2/account/secrets:
        get:
          operationId: listSecrets
          summary: Lists the secrets of the account, without their values.
          parameters:
            - { name: name, in: query, required: false, schema: { type: string }, description: 'Keeps only the secret with this whole name, in upper or lower case.' }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListSecretsResponse' } } } }
            '401': *unauthorized
            '403': *forbidden
            '429': *throttled
            default: *failure
        post:
          operationId: createSecret
          summary: Stores a value that containers get through their environment when they boot.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateSecretRequest' } } } }
          responses:
            '201': { description: Created., content: &secret { application/json: { schema: { $ref: '#/components/schemas/Secret' } } } }
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '409': *conflict
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
      /v2/account/secrets/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the secret. }
        get:
          operationId: getSecret
          summary: Reads one secret, without its value.
          responses:
            '200': { description: Done., content: *secret }
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '429': *throttled
            default: *failure
        patch:
          operationId: updateSecret
          summary: Changes the value or the description of a secret.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateSecretRequest' } } } }
          responses:
            '200': { description: Done., content: *secret }
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
        delete:
          operationId: deleteSecret
          summary: Deletes a secret.
          responses:
            '204': *no_content
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '429': *throttled
            default: *failure

  - description: Schemas of the account and its secrets.
    target: $.components.schemas
    update:
      Account:
        type: object
        required: [id, email]
        properties:
          id: { type: string, description: "ID of the user, or of the team's owner for a team key." }
          email: { type: [string, 'null'], description: 'Email address of that user, if there is one.' }
      Secret:
        type: object
        required: [id, name, createdAt]
        properties:
          id: { type: string, description: ID of the secret. }
          name: { type: string, description: Unique name that environment variables refer to the secret by. }
          description: { type: [string, 'null'], description: Note on what the secret is for. }
          createdAt: { type: string, format: date-time, description: When the secret was created (RFC 3339). }
          valueLastUpdatedAt: { type: [string, 'null'], format: date-time, description: When the value was last written (RFC 3339). }
      CreateSecretRequest:
        type: object
        additionalProperties: false
        required: [name, value]
        properties:
          name: { type: string, minLength: 1, maxLength: 191, pattern: '^[a-zA-Z_][a-zA-Z0-9_.\-/]*$', description: 'Unique name that environment variables refer to the secret by, which may not start with `RUNPOD`.' }
          value: &secret_value { type: string, minLength: 1, maxLength: 16777216, description: 'Text to keep secret, which Runpod never shows again; containers get a new value at their next boot.' }
          description: &secret_note { type: string, maxLength: 65535, description: Note on what the secret is for. }
      UpdateSecretRequest:
        type: object
        additionalProperties: false
        minProperties: 1
        properties: { value: *secret_value, description: *secret_note }
      ListSecretsResponse:
        type: object
        required: [secrets]
        properties:
          secrets: { type: array, items: { $ref: '#/components/schemas/Secret' }, description: The secrets. }

  # Cost centers

  - description: Operations on cost centers.
    target: $.paths
    update:
      /v2/cost-centers:
        get:
          operationId: listCostCenters
          summary: Lists the cost centers of the account.
          parameters:
            - { name: search, in: query, required: false, schema: { type: string }, description: Keeps cost centers whose name contains this text. }
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListCostCentersResponse' } } } }
            '401': *unauthorized
            '403': *forbidden
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
        post:
          operationId: createCostCenter
          summary: Creates a label that groups the charges of Pods, clusters, Serverless endpoints and network volumes.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateCostCenterRequest' } } } }
          responses:
            '201': { description: Created., content: &cost_center { application/json: { schema: { $ref: '#/components/schemas/CostCenter' } } } }
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
      /v2/cost-centers/{id}:
        parameters:
          - &cost_center_id { name: id, in: path, required: true, schema: { type: string }, description: ID of the cost center. }
        get:
          operationId: getCostCenter
          summary: Reads one cost center.
          responses:
            '200': { description: Done., content: *cost_center }
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '429': *throttled
            default: *failure
        patch:
          operationId: updateCostCenter
          summary: Renames a cost center.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateCostCenterRequest' } } } }
          responses:
            '200': { description: Done., content: *cost_center }
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
        delete:
          operationId: deleteCostCenter
          summary: Deletes an empty cost center.
          responses:
            '204': *no_content
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '409': *conflict
            '429': *throttled
            default: *failure
      /v2/cost-centers/{id}/resources:
        parameters: [*cost_center_id]
        get:
          operationId: listCostCenterResources
          summary: Lists what is attached to a cost center.
          parameters: *paging
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListCostCenterResourcesResponse' } } } }
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
      /v2/cost-centers/{id}/{resourceType}/{resourceId}:
        parameters:
          - *cost_center_id
          - { name: resourceType, in: path, required: true, schema: { $ref: '#/components/schemas/CostCenterResourceType' }, description: Kind of the attached object. }
          - { name: resourceId, in: path, required: true, schema: { type: string }, description: ID of the attached object. }
        put:
          operationId: attachCostCenterResource
          summary: Puts the charges of an object in a cost center; an object can be in only one.
          responses:
            '204': *no_content
            '400': *bad_request
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
        delete:
          operationId: detachCostCenterResource
          summary: Takes an object out of a cost center.
          responses:
            '204': *no_content
            '401': *unauthorized
            '403': *forbidden
            '404': *not_found
            '422': *invalid
            '429': *throttled
            default: *failure

  - description: Schemas of cost centers.
    target: $.components.schemas
    update:
      CostCenter: { type: object, required: [id, value], properties: *cost_center_fields }
      CostCenterResourceType: { type: string, enum: [POD, CLUSTER, SERVERLESS_ENDPOINT, NETWORK_VOLUME] }
      CostCenterResource:
        type: object
        required: [id, type]
        properties:
          id: { type: string, description: ID of the attached object. }
          type: { $ref: '#/components/schemas/CostCenterResourceType', description: Kind of the attached object. }
      CreateCostCenterRequest:
        type: object
        additionalProperties: false
        required: [value]
        properties:
          value: &cost_center_name { type: string, minLength: 1, maxLength: 50, pattern: '\S', description: Name of the cost center. }
          resources: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/CostCenterResource' }, description: 'Objects to attach from the start; if one cannot be, nothing is created.' }
      UpdateCostCenterRequest: { type: object, additionalProperties: false, required: [value], properties: { value: *cost_center_name } }
      ListCostCentersResponse:
        type: object
        required: [costCenters, pagination]
        properties:
          costCenters: { type: array, items: { $ref: '#/components/schemas/CostCenter' }, description: The cost centers. }
          pagination: *pagination
      ListCostCenterResourcesResponse:
        type: object
        required: [resources, pagination]
        properties:
          resources: { type: array, items: { $ref: '#/components/schemas/CostCenterResource' }, description: The attached objects. }
          pagination: *pagination

  # Limits of the plan, and the balance

  - description: Operations on limits and the balance.
    target: $.paths
    update:
      /v2/account/limits:
        get:
          operationId: getAccountLimits
          summary: Reads how much a personal account may spend and run at once.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/AccountLimits' } } } }
            <<: &refusals { '401': *unauthorized, '403': *forbidden, '429': *throttled, default: *failure }
      /v2/billing/balance:
        get:
          operationId: getBalance
          summary: Reads the account's credit.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Balance' } } } }
            '404': *not_found
            <<: *refusals

  - description: Schemas of limits and the balance.
    target: $.components.schemas
    update:
      AccountLimits:
        type: object
        required: [spendRate, serverlessWorkers]
        properties:
          spendRate: { $ref: '#/components/schemas/SpendRateLimit', description: 'What the account spends in an hour, and may.' }
          serverlessWorkers: { $ref: '#/components/schemas/ServerlessWorkersLimit', description: How many workers all endpoints together may have. }
      SpendRateLimit:
        type: object
        required: [limit, current]
        properties:
          limit: { type: [number, 'null'], format: double, description: 'Most that the account may spend on compute, in USD per hour, if there is a limit.' }
          current: { type: number, format: double, description: 'What it spends now, storage included, in USD per hour.' }
      ServerlessWorkersLimit:
        type: object
        required: [limit]
        properties:
          limit: { type: [integer, 'null'], description: 'Most that the endpoints'' greatest numbers of workers may add up to, if there is a limit.' }
      Balance:
        type: object
        required: [balanceAmount, billingMode]
        properties:
          balanceAmount: { type: number, format: double, description: 'Credit left, in USD.' }
          billingMode: { type: string, enum: [PREPAID, POSTPAID], description: Whether the account pays ahead; only one that does is stopped when its credit runs out. }

  - description: 'An error can carry a code, as the 409 for a limit of the plan does.'
    target: $.components.schemas.ErrorResponse.properties
    update:
      code: { type: string, description: 'Which limit of the plan was met, such as `GPU_CONCURRENCY_EXCEEDED`.' }

  - description: Creates can meet a limit of the plan.
    target: $.paths['/v2/pods', '/v2/clusters', '/v2/serverless', '/v2/network-volumes'].post.responses
    update: { '409': *conflict }

  - description: 'So can turning on FlashBoot, and growing a volume.'
    target: $.paths['/v2/serverless/{id}', '/v2/network-volumes/{id}'].patch.responses
    update: { '409': *conflict }

  # More of Pods, endpoints, templates and registry credentials

  - description: 'Correction: a Pod that was started with no GPU may report a count of 0.'
    x-replaces: [1]
    target: $.components.schemas.GpuConfig.properties.count
    update: { minimum: 0 }

  - description: An endpoint reports its owner and its version.
    target: $.components.schemas.Endpoint.allOf[?@.properties].properties
    update:
      userId: { type: [string, 'null'], description: 'ID of the user who created the endpoint, if known.' }
      version: { type: [integer, 'null'], description: 'Version of the endpoint''s latest release, if known.' }
      workers: { required: [initTimeout] }

  - description: Workers have a limited time to start.
    target: $.components.schemas.EndpointWorkers.properties
    update:
      initTimeout: { type: [integer, 'null'], minimum: 60, maximum: 14400, description: 'Seconds that a new worker has to become ready before it is replaced; unset, Runpod chooses.' }

  - description: 'Reading a readme, changing a login, and running a command.'
    target: $.paths
    update:
      /v2/templates/{id}/readme:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the template. }
        get:
          operationId: getTemplateReadme
          summary: Reads the Markdown that describes one of the account's templates, or a public one.
          responses:
            '200': { description: Done., content: { text/markdown: { schema: { type: string } } } }
            '404': *not_found
            <<: *refusals
      /v2/registries/{id}:
        patch:
          operationId: updateRegistry
          summary: Changes the login of a registry credential, for later pulls.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateRegistryRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Registry' } } } }
            '400': *bad_request
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/pods/{id}/exec:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Pod. }
        post:
          operationId: execPod
          summary: Runs a command in a running Pod, and waits for its output.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ExecRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ExecResult' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            '502': *failure
            '503': *failure
            '504': *failure
            <<: *refusals

  - description: Schemas of those.
    target: $.components.schemas
    update:
      UpdateRegistryRequest:
        type: object
        additionalProperties: false
        required: [username, password]
        properties:
          username: { type: string, minLength: 1, maxLength: 191, description: 'User to log in to the registry as, which Runpod never shows again.' }
          password: { type: string, minLength: 1, maxLength: 16384, description: 'Password or access token for the registry, which Runpod never shows again.' }
      ExecRequest:
        type: object
        additionalProperties: false
        required: [command]
        properties:
          command: { type: array, items: { type: string, maxLength: 4096 }, minItems: 1, maxItems: 256, description: 'The program and its arguments, one word per item; no shell reads them.' }
          timeoutSeconds: { type: integer, minimum: 1, maximum: 25, default: 20, description: 'Seconds to wait for the command, which goes on running after them.' }
          cwd: { type: string, maxLength: 1024, pattern: '^/', description: Absolute path of the directory to run it in. }
          env: { type: object, maxProperties: 64, additionalProperties: { type: string, maxLength: 16384 }, description: More environment variables for it. }
      ExecResult:
        type: object
        required: [stdout, stderr, exitCode, timedOut, truncated, durationMs]
        properties:
          stdout: { type: string, description: 'What the command printed, up to 1 MiB.' }
          stderr: { type: string, description: 'What it printed as errors, up to 1 MiB.' }
          exitCode: { type: [integer, 'null'], description: 'Its exit code, unless the time ran out.' }
          timedOut: { type: boolean, description: Whether the time ran out. }
          truncated: { type: boolean, description: Whether some output was left out. }
          durationMs: { type: integer, description: Milliseconds that it ran. }

  # Tags

  - description: Operations on tags.
    target: $.paths
    update:
      /v2/tags:
        get:
          operationId: listTags
          summary: Lists the tags of the account.
          parameters:
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListTagsResponse' } } } }
            '413': *too_large
            '422': *invalid
            <<: *refusals
        post:
          operationId: createTag
          summary: Creates a pair of a key and a value, which any number of objects can share.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateTagRequest' } } } }
          responses:
            '201': { description: Created., content: { application/json: { schema: { $ref: '#/components/schemas/Tag' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/tags/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the tag. }
        get:
          operationId: getTag
          summary: Reads one tag.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Tag' } } } }
            '404': *not_found
            <<: *refusals
        patch:
          operationId: updateTag
          summary: Changes a tag on every object that has it.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateTagRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Tag' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
        delete:
          operationId: deleteTag
          summary: Deletes a tag, which takes it off every object.
          responses:
            '204': *no_content
            '400': *bad_request
            '404': *not_found
            <<: *refusals
      /v2/tags/{id}/resources:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the tag. }
        get:
          operationId: listTagResources
          summary: Lists the objects that have a tag.
          parameters:
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListCostCenterResourcesResponse' } } } }
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/tags/{id}/resources/{resourceType}/{resourceId}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the tag. }
          - { name: resourceType, in: path, required: true, schema: { $ref: '#/components/schemas/CostCenterResourceType' }, description: Kind of the tagged object. }
          - { name: resourceId, in: path, required: true, schema: { type: string }, description: ID of the tagged object. }
        put:
          operationId: attachTagResource
          summary: Puts a tag on an object, which can have 25.
          responses:
            '204': *no_content
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
        delete:
          operationId: detachTagResource
          summary: Takes a tag off one object.
          responses:
            '204': *no_content
            '400': *bad_request
            '404': *not_found
            '422': *invalid
            <<: *refusals

  - description: Schemas of tags.
    target: $.components.schemas
    update:
      TagKey: { type: string, minLength: 1, maxLength: 191, pattern: '\S', not: { pattern: '^\s*[Rr][Uu][Nn][Pp][Oo][Dd]:' } }
      TagValue: { type: string, maxLength: 191 }
      Tag:
        type: object
        required: [id, key, value, createdAt, updatedAt]
        properties:
          id: { type: string, description: ID of the tag. }
          key: { type: string, description: Name of the tag. }
          value: { type: string, description: 'Value of the tag, which may be empty.' }
          createdAt: { type: string, format: date-time, description: When the tag was created (RFC 3339). }
          updatedAt: { type: string, format: date-time, description: When it was last changed (RFC 3339). }
      CreateTagRequest:
        type: object
        additionalProperties: false
        required: [key, value]
        properties:
          key: { $ref: '#/components/schemas/TagKey', description: 'Name of the tag, which may not start with `runpod:`.' }
          value: { $ref: '#/components/schemas/TagValue', description: 'Value of the tag, which may be empty.' }
          resources: { type: array, items: { $ref: '#/components/schemas/CostCenterResource' }, maxItems: 100, description: 'Objects to tag from the start; if one cannot be, nothing is created.' }
      UpdateTagRequest:
        type: object
        additionalProperties: false
        minProperties: 1
        properties:
          key: { $ref: '#/components/schemas/TagKey', description: 'Name of the tag, which may not start with `runpod:`.' }
          value: { $ref: '#/components/schemas/TagValue', description: 'Value of the tag, which may be empty.' }
      ListTagsResponse:
        type: object
        required: [tags, pagination]
        properties:
          tags: { type: array, items: { $ref: '#/components/schemas/Tag' }, description: 'The tags, from latest to earliest.' }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }

  - description: Lists can be narrowed by tag.
    target: $.paths['/v2/pods', '/v2/clusters', '/v2/serverless', '/v2/network-volumes'].get
    update:
      parameters:
        - { name: filters, in: query, required: false, schema: { type: string }, description: 'JSON such as `{"tags":[{"key":"team","values":["ml"]}]}`. An object must meet each condition, with any of its values.' }

  # Queued Pods

  - description: A create can wait in a queue for capacity.
    target: $.components.schemas.CreatePodRequest.allOf[?@.properties].properties
    update:
      queue: { $ref: '#/components/schemas/PodQueueOptions', description: Queues a Secure Cloud GPU Pod when nothing is in stock. }

  - description: It then answers with its place in the queue.
    target: $.paths['/v2/pods'].post.responses
    update:
      '202': { description: Queued., content: { application/json: { schema: { $ref: '#/components/schemas/QueuedPod' } } } }

  - description: Operations on queued Pods.
    target: $.paths
    update:
      /v2/queued-pods:
        get:
          operationId: listQueuedPods
          summary: Lists the requests for Pods that were queued, whatever became of them.
          parameters:
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListQueuedPodsResponse' } } } }
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/queued-pods/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the queued request. }
        get:
          operationId: getQueuedPod
          summary: Reads one queued request.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/QueuedPod' } } } }
            '404': *not_found
            <<: *refusals
        delete:
          operationId: deleteQueuedPod
          summary: Cancels a queued request; a Pod that it has made stays.
          responses:
            '204': *no_content
            '404': *not_found
            <<: *refusals

  - description: Schemas of queued Pods.
    target: $.components.schemas
    update:
      AllowedHours: { type: object, additionalProperties: { type: array, items: { type: integer, minimum: 0, maximum: 23 } } }
      PodQueueOptions:
        type: object
        additionalProperties: false
        properties:
          startsAt: { type: string, format: date-time, description: When to begin trying (RFC 3339). }
          expiresAt: { type: string, format: date-time, description: 'When to give up, at most 30 days later (RFC 3339).' }
          allowedHours: { $ref: '#/components/schemas/AllowedHours', description: 'By weekday, such as `monday`, the hours in UTC at which to try.' }
          notifyEmail: { type: string, description: Address of the account to tell of the outcome. }
      PodQueue:
        type: object
        required: [startsAt, expiresAt, allowedHours, notifyEmail]
        properties:
          startsAt: { type: [string, 'null'], format: date-time, description: 'When trying begins, if not at once (RFC 3339).' }
          expiresAt: { type: string, format: date-time, description: When it is given up (RFC 3339). }
          allowedHours: { anyOf: [{ $ref: '#/components/schemas/AllowedHours' }, { type: 'null' }], description: 'By weekday, the hours in UTC at which it is tried.' }
          notifyEmail: { type: [string, 'null'], description: Address that is told of the outcome. }
      QueuedPod:
        type: object
        required: [id, status, podId, failureReason, name, image, templateId, gpu, cloud, dataCenterIds, queue, createdAt, resolvedAt]
        properties:
          id: { type: string, description: ID of the queued request. }
          status: { type: string, enum: [QUEUED, DEPLOYED, FAILED, EXPIRED, CANCELLED], description: What has become of it. }
          podId: { type: [string, 'null'], description: 'ID of the Pod that it made, if it has.' }
          failureReason: { type: [string, 'null'], enum: [INSUFFICIENT_BALANCE, SPENDING_LIMIT, GPU_QUOTA_EXCEEDED, GPU_CONCURRENCY_EXCEEDED, ORG_RESTRICTED, UNKNOWN, null], description: 'Why it failed, if it did.' }
          name: { type: string, description: Name of the Pod. }
          image: { type: [string, 'null'], description: Image that was asked for. }
          templateId: { type: [string, 'null'], description: ID of the template that was asked for. }
          gpu: { $ref: '#/components/schemas/BaseGpuConfig', description: GPUs that were asked for. }
          cloud: { $ref: '#/components/schemas/Cloud', description: Cloud that was asked for. }
          dataCenterIds: { type: array, items: { type: string }, description: IDs of the data centers that were asked for. }
          queue: { $ref: '#/components/schemas/PodQueue', description: When it is tried. }
          createdAt: { type: string, format: date-time, description: When it was queued (RFC 3339). }
          resolvedAt: { type: [string, 'null'], format: date-time, description: 'When it left the queue, if it has (RFC 3339).' }
      ListQueuedPodsResponse:
        type: object
        required: [queuedPods, pagination]
        properties:
          queuedPods: { type: array, items: { $ref: '#/components/schemas/QueuedPod' }, description: The queued requests. }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }

  # Metrics and audit logs

  - description: Operations on metrics and audit logs.
    target: $.paths
    update:
      /v2/serverless/{id}/metrics/requests:
        parameters:
          - *endpoint_id
        get:
          operationId: getEndpointRequestMetrics
          summary: Reports how many jobs a Serverless endpoint took, and how long they waited and ran.
          parameters:
            - { name: startTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'Start of the period, within the last 90 days; left out, a day before its end (RFC 3339).' }
            - { name: endTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'End of the period; left out, now (RFC 3339).' }
            - { name: interval, in: query, required: false, schema: { $ref: '#/components/schemas/MetricsInterval' }, description: Time that each record covers. }
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/EndpointRequestMetrics' } } } }
            '400': *bad_request
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/serverless/{id}/metrics/cold-starts:
        parameters:
          - *endpoint_id
        get:
          operationId: getEndpointColdStartMetrics
          summary: Reports how often and how slowly a Serverless endpoint's workers started.
          parameters:
            - { name: startTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'Start of the period, within the last 90 days; left out, a day before its end (RFC 3339).' }
            - { name: endTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'End of the period; left out, now (RFC 3339).' }
            - { name: interval, in: query, required: false, schema: { $ref: '#/components/schemas/MetricsInterval' }, description: Time that each record covers. }
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/EndpointColdStartMetrics' } } } }
            '400': *bad_request
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/serverless/{id}/metrics/workers:
        parameters:
          - *endpoint_id
        get:
          operationId: getEndpointWorkerMetrics
          summary: Reports how many of a Serverless endpoint's workers were in each status.
          parameters:
            - { name: startTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'Start of the period, within the last 90 days; left out, a day before its end (RFC 3339).' }
            - { name: endTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'End of the period; left out, now (RFC 3339).' }
            - { name: interval, in: query, required: false, schema: { $ref: '#/components/schemas/MetricsInterval' }, description: Time that each record covers. }
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/EndpointWorkerMetrics' } } } }
            '400': *bad_request
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/audit-logs:
        get:
          operationId: listAuditLogs
          summary: Lists what was done on the account, and by whom.
          parameters:
            - { name: actorIds, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string } }, description: Keeps what these members of an organization did. }
            - { name: actions, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string } }, description: Keeps these kinds of action. }
            - { name: startTime, in: query, required: false, schema: { type: string, format: date-time }, description: Keeps what was done at or after this time (RFC 3339). }
            - { name: endTime, in: query, required: false, schema: { type: string, format: date-time }, description: Keeps what was done at or before this time (RFC 3339). }
            - { name: search, in: query, required: false, schema: { type: string }, description: Keeps entries that contain this text. }
            - *cursor
            - { name: limit, in: query, required: false, schema: { type: integer, minimum: 1, maximum: 200, default: 200 }, description: Most items on one page. }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListAuditLogsResponse' } } } }
            '400': *bad_request
            '413': *too_large
            '422': *invalid
            <<: *refusals

  - description: Schemas of metrics and audit logs.
    target: $.components.schemas
    update:
      MetricsInterval: { type: string, enum: [1m, 5m, 15m, 30m, 1h, 6h, 12h, 1d], default: 1h }
      DurationStats:
        type: object
        required: [min, max, p70, p90, p95, p98, total]
        properties:
          min: { type: integer, description: The shortest. }
          max: { type: integer, description: The longest. }
          p70: { type: integer, description: The 70th percentile. }
          p90: { type: integer, description: The 90th percentile. }
          p95: { type: integer, description: The 95th percentile. }
          p98: { type: integer, description: The 98th percentile. }
          total: { type: number, format: double, description: The sum. }
      EndpointRequestRecord:
        type: object
        required: [time, requests, completed, failed, retries, executionTimeMs, delayTimeMs]
        properties:
          time: { type: string, format: date-time, description: Start of the time that the record covers (RFC 3339). }
          requests: { type: integer, description: How many jobs came. }
          completed: { type: integer, description: How many succeeded. }
          failed: { type: integer, description: How many failed. }
          retries: { type: integer, description: How many were run again. }
          executionTimeMs: { $ref: '#/components/schemas/DurationStats', description: Milliseconds that jobs ran. }
          delayTimeMs: { $ref: '#/components/schemas/DurationStats', description: Milliseconds that jobs waited. }
      EndpointColdStartRecord:
        type: object
        required: [time, count, durationMs]
        properties:
          time: { type: string, format: date-time, description: Start of the time that the record covers (RFC 3339). }
          count: { type: integer, description: How many workers started cold. }
          durationMs: { $ref: '#/components/schemas/DurationStats', description: Milliseconds that they took. }
      EndpointWorkerRecord:
        type: object
        required: [time, running, idle, initializing, throttled, unhealthy]
        properties:
          time: { type: string, format: date-time, description: Start of the time that the record covers (RFC 3339). }
          running: { type: integer, description: How many workers were busy. }
          idle: { type: integer, description: How many were waiting for a job. }
          initializing: { type: integer, description: How many were booting. }
          throttled: { type: integer, description: How many lacked hardware. }
          unhealthy: { type: integer, description: How many had failed. }
      EndpointRequestMetrics:
        type: object
        required: [startTime, endTime, interval, records, pagination]
        properties:
          startTime: { type: string, format: date-time, description: Start of the period (RFC 3339). }
          endTime: { type: string, format: date-time, description: End of the period (RFC 3339). }
          interval: { $ref: '#/components/schemas/MetricsInterval', description: Time that each record covers. }
          records: { type: array, items: { $ref: '#/components/schemas/EndpointRequestRecord' }, description: 'The records, from earliest to latest, without those in which nothing happened.' }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }
      EndpointColdStartMetrics:
        type: object
        required: [startTime, endTime, interval, records, pagination]
        properties:
          startTime: { type: string, format: date-time, description: Start of the period (RFC 3339). }
          endTime: { type: string, format: date-time, description: End of the period (RFC 3339). }
          interval: { $ref: '#/components/schemas/MetricsInterval', description: Time that each record covers. }
          records: { type: array, items: { $ref: '#/components/schemas/EndpointColdStartRecord' }, description: 'The records, from earliest to latest, without those in which nothing happened.' }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }
      EndpointWorkerMetrics:
        type: object
        required: [startTime, endTime, interval, records, pagination]
        properties:
          startTime: { type: string, format: date-time, description: Start of the period (RFC 3339). }
          endTime: { type: string, format: date-time, description: End of the period (RFC 3339). }
          interval: { $ref: '#/components/schemas/MetricsInterval', description: Time that each record covers. }
          records: { type: array, items: { $ref: '#/components/schemas/EndpointWorkerRecord' }, description: 'The records, from earliest to latest, without those in which nothing happened.' }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }
      AuditLog:
        type: object
        required: [actorId, email, resourceType, resourceId, action, value, timestamp]
        properties:
          actorId: { type: [string, 'null'], description: 'ID of the user who did it, if known.' }
          email: { type: [string, 'null'], description: 'Email address of that user, if known.' }
          resourceType: { type: string, description: Kind of object that it was done to. }
          resourceId: { type: string, description: ID of that object. }
          action: { type: string, description: What was done. }
          value: { type: [string, 'null'], description: 'Details, as JSON text.' }
          timestamp: { type: string, format: date-time, description: When it was done (RFC 3339). }
      ListAuditLogsResponse:
        type: object
        required: [auditLogs, pagination]
        properties:
          auditLogs: { type: array, items: { $ref: '#/components/schemas/AuditLog' }, description: 'The entries, from latest to earliest.' }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }

  # The organization

  - description: Operations on the organization.
    target: $.paths
    update:
      /v2/organization:
        get:
          operationId: getOrganization
          summary: Reads the account's organization, and the caller's place in it.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Organization' } } } }
            '404': *not_found
            <<: *refusals
      /v2/organization/users:
        get:
          operationId: listOrganizationUsers
          summary: Lists the members of the organization.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListOrganizationUsersResponse' } } } }
            '404': *not_found
            <<: *refusals
      /v2/organization/users/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the member. }
        get:
          operationId: getOrganizationUser
          summary: Reads one member.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationUser' } } } }
            '404': *not_found
            <<: *refusals
        patch:
          operationId: updateOrganizationUser
          summary: Changes a member's role or groups.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateOrganizationUserRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationUser' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
        delete:
          operationId: deleteOrganizationUser
          summary: Removes a member other than the last admin.
          responses:
            '204': *no_content
            '404': *not_found
            '409': *conflict
            <<: *refusals
      /v2/organization/invites:
        get:
          operationId: listOrganizationInvites
          summary: Lists the invitations that are still open.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListOrganizationInvitesResponse' } } } }
            '404': *not_found
            <<: *refusals
        post:
          operationId: createOrganizationInvite
          summary: Invites someone to the organization by email.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateOrganizationInviteRequest' } } } }
          responses:
            '201': { description: Created., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationInvite' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/organization/invites/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the invitation. }
        get:
          operationId: getOrganizationInvite
          summary: Reads one invitation, while it is open.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationInvite' } } } }
            '404': *not_found
            <<: *refusals
        delete:
          operationId: deleteOrganizationInvite
          summary: Withdraws an invitation.
          responses:
            '204': *no_content
            '404': *not_found
            <<: *refusals
      /v2/organization/roles:
        get:
          operationId: listOrganizationRoles
          summary: Lists the built-in and custom roles.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListOrganizationRolesResponse' } } } }
            '404': *not_found
            <<: *refusals
        post:
          operationId: createOrganizationRole
          summary: Creates a named set of things that members may do.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateOrganizationRoleRequest' } } } }
          responses:
            '201': { description: Created., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationRole' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/organization/roles/capabilities:
        get:
          operationId: getOrganizationRoleCapabilities
          summary: Lists what a role can allow.
          parameters:
            - { name: family, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string } }, description: Keeps these families. }
            - { name: verb, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string } }, description: Keeps these verbs. }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/RoleCapabilities' } } } }
            <<: *refusals
      /v2/organization/roles/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the role. }
        get:
          operationId: getOrganizationRole
          summary: Reads one role.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationRole' } } } }
            '404': *not_found
            <<: *refusals
        patch:
          operationId: updateOrganizationRole
          summary: Changes a custom role.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateOrganizationRoleRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationRole' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
        delete:
          operationId: deleteOrganizationRole
          summary: Deletes a custom role that nobody has.
          responses:
            '204': *no_content
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            <<: *refusals
      /v2/organization/groups:
        get:
          operationId: listOrganizationGroups
          summary: Lists the groups of members.
          parameters:
            - { name: name, in: query, required: false, schema: { type: string }, description: Keeps groups whose name contains this text. }
            - *cursor
            - { name: limit, in: query, required: false, schema: { type: integer, minimum: 1, maximum: 100, default: 100 }, description: Most items on one page. }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListOrganizationGroupsResponse' } } } }
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
        post:
          operationId: createOrganizationGroup
          summary: Creates a group of members.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationGroupRequest' } } } }
          responses:
            '201': { description: Created., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationGroup' } } } }
            '400': *bad_request
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/organization/groups/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the group. }
        get:
          operationId: getOrganizationGroup
          summary: Reads one group.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationGroup' } } } }
            '404': *not_found
            <<: *refusals
        patch:
          operationId: updateOrganizationGroup
          summary: Renames a group.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationGroupRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/OrganizationGroup' } } } }
            '400': *bad_request
            '404': *not_found
            '409': *conflict
            '413': *too_large
            '422': *invalid
            <<: *refusals
        delete:
          operationId: deleteOrganizationGroup
          summary: Deletes a group; its members stay in the organization.
          responses:
            '204': *no_content
            '400': *bad_request
            '404': *not_found
            '422': *invalid
            <<: *refusals
      /v2/organization/groups/{id}/members:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the group. }
        get:
          operationId: listOrganizationGroupMembers
          summary: Lists the members of a group.
          parameters:
            - *cursor
            - { name: limit, in: query, required: false, schema: { type: integer, minimum: 1, maximum: 100, default: 100 }, description: Most items on one page. }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListOrganizationGroupMembersResponse' } } } }
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/organization/groups/{id}/members/{userId}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the group. }
          - { name: userId, in: path, required: true, schema: { type: string }, description: ID of the member. }
        put:
          operationId: addOrganizationGroupMember
          summary: Puts a member in a group.
          responses:
            '204': *no_content
            '400': *bad_request
            '404': *not_found
            '413': *too_large
            '422': *invalid
            <<: *refusals
        delete:
          operationId: removeOrganizationGroupMember
          summary: Takes a member out of a group.
          responses:
            '204': *no_content
            '400': *bad_request
            '404': *not_found
            '422': *invalid
            <<: *refusals

  - description: Schemas of the organization.
    target: $.components.schemas
    update:
      RoleCapability: { type: string, pattern: '^[A-Z0-9_]+:[A-Z0-9_]+$' }
      RoleType: { type: string, enum: [builtin, custom] }
      RoleRef:
        type: object
        required: [id, type, name]
        properties:
          id: { type: string, description: 'ID of the role, such as `builtin:dev`.' }
          type: { $ref: '#/components/schemas/RoleType', description: Whether Runpod or the organization made it. }
          name: { type: string, description: Name of the role. }
      GroupRef:
        type: object
        required: [id, name]
        properties:
          id: { type: string, description: ID of the group. }
          name: { type: string, description: Name of the group. }
      RoleInput:
        type: object
        additionalProperties: false
        required: [id]
        properties:
          id: { type: string, description: 'ID of a custom role, or `builtin:admin`, `builtin:dev`, `builtin:billing` or `builtin:basic`.' }
      GroupInput:
        type: object
        additionalProperties: false
        required: [id]
        properties:
          id: { type: string, description: ID of the group. }
      Organization:
        type: object
        required: [id, name, role, groups]
        properties:
          id: { type: string, description: ID of the organization. }
          name: { type: string, description: Name of the organization. }
          role: { $ref: '#/components/schemas/RoleRef', description: The caller's role. }
          groups: { type: array, items: { $ref: '#/components/schemas/GroupRef' }, description: The caller's groups. }
      OrganizationUser:
        type: object
        required: [id, email, role, groups]
        properties:
          id: { type: string, description: ID of the member. }
          email: { type: [string, 'null'], description: 'Email address of the member, if there is one.' }
          role: { $ref: '#/components/schemas/RoleRef', description: The member's role. }
          groups: { type: array, items: { $ref: '#/components/schemas/GroupRef' }, description: The member's groups. }
      UpdateOrganizationUserRequest:
        type: object
        additionalProperties: false
        minProperties: 1
        properties:
          role: { $ref: '#/components/schemas/RoleInput', description: The member's role. }
          groups: { type: array, items: { $ref: '#/components/schemas/GroupInput' }, description: All of the member's groups. }
      OrganizationInvite:
        type: object
        required: [id, email, role, createdAt, expiresAt]
        properties:
          id: { type: string, description: ID of the invitation. }
          email: { type: string, description: 'Address that it went to, in lower case.' }
          role: { $ref: '#/components/schemas/RoleRef', description: Role that it offers. }
          createdAt: { type: string, format: date-time, description: When it was sent (RFC 3339). }
          expiresAt: { type: string, format: date-time, description: When it lapses (RFC 3339). }
      CreateOrganizationInviteRequest:
        type: object
        additionalProperties: false
        required: [email, role]
        properties:
          email: { type: string, maxLength: 254, description: 'Address to send it to, which Runpod stores in lower case.' }
          role: { $ref: '#/components/schemas/RoleInput', description: Role that it offers. }
      OrganizationRole:
        type: object
        required: [id, name, type, capabilities]
        properties:
          id: { type: string, description: ID of the role. }
          name: { type: string, description: Unique name of the role. }
          type: { $ref: '#/components/schemas/RoleType', description: Whether Runpod or the organization made it. }
          capabilities: { type: array, items: { type: string }, description: 'What the role allows, each as `FAMILY:VERB`.' }
          createdAt: { type: string, format: date-time, description: When a custom role was created (RFC 3339). }
          updatedAt: { type: string, format: date-time, description: When it was last changed (RFC 3339). }
      CreateOrganizationRoleRequest:
        type: object
        additionalProperties: false
        required: [name, capabilities]
        properties:
          name: { type: string, minLength: 1, maxLength: 191, pattern: '\S', description: Unique name of the role. }
          capabilities: { type: array, items: { $ref: '#/components/schemas/RoleCapability' }, minItems: 1, uniqueItems: true, description: 'What the role allows, each as `FAMILY:VERB`.' }
      UpdateOrganizationRoleRequest:
        type: object
        additionalProperties: false
        minProperties: 1
        properties:
          name: { type: string, minLength: 1, maxLength: 191, pattern: '\S', description: Unique name of the role. }
          capabilities: { type: array, items: { $ref: '#/components/schemas/RoleCapability' }, minItems: 1, uniqueItems: true, description: 'What the role allows, each as `FAMILY:VERB`.' }
      CapabilityFamily:
        type: object
        required: [family, verbs]
        properties:
          family: { type: string, description: Kind of object. }
          verbs: { type: array, items: { type: string }, description: What can be allowed on it. }
      RoleCapabilities:
        type: object
        required: [version, families]
        properties:
          version: { type: integer, description: Version of this list. }
          families: { type: array, items: { $ref: '#/components/schemas/CapabilityFamily' }, description: The kinds of object. }
      OrganizationGroup:
        type: object
        required: [id, name, memberCount, createdAt, updatedAt]
        properties:
          id: { type: string, description: ID of the group. }
          name: { type: string, description: Unique name of the group. }
          memberCount: { type: integer, description: How many members it has. }
          createdAt: { type: string, format: date-time, description: When it was created (RFC 3339). }
          updatedAt: { type: string, format: date-time, description: When it was last changed (RFC 3339). }
      OrganizationGroupRequest:
        type: object
        additionalProperties: false
        required: [name]
        properties:
          name: { type: string, minLength: 1, maxLength: 191, pattern: '\S', description: Unique name of the group. }
      OrganizationGroupMember:
        type: object
        required: [id, email]
        properties:
          id: { type: string, description: ID of the member. }
          email: { type: [string, 'null'], description: 'Email address of the member, if there is one.' }
      ListOrganizationUsersResponse:
        type: object
        required: [users]
        properties:
          users: { type: array, items: { $ref: '#/components/schemas/OrganizationUser' }, description: The members. }
      ListOrganizationInvitesResponse:
        type: object
        required: [invites]
        properties:
          invites: { type: array, items: { $ref: '#/components/schemas/OrganizationInvite' }, description: The open invitations. }
      ListOrganizationRolesResponse:
        type: object
        required: [roles]
        properties:
          roles: { type: array, items: { $ref: '#/components/schemas/OrganizationRole' }, description: The roles. }
      ListOrganizationGroupsResponse:
        type: object
        required: [groups, pagination]
        properties:
          groups: { type: array, items: { $ref: '#/components/schemas/OrganizationGroup' }, description: The groups. }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }
      ListOrganizationGroupMembersResponse:
        type: object
        required: [members, pagination]
        properties:
          members: { type: array, items: { $ref: '#/components/schemas/OrganizationGroupMember' }, description: The group's members. }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }

  # The catalog of templates, Hub repositories and skills

  - description: Stock can be counted on machines of a least size.
    target: $.paths['/v2/catalog/gpus', '/v2/catalog/gpus/{id}'].get
    update:
      parameters:
        - { name: minVcpuCountPerGpu, in: query, required: false, schema: { type: integer, minimum: 1, maximum: 4096 }, description: Counts only machines with at least this many vCPUs for each GPU. }
        - { name: minRamPerGpu, in: query, required: false, schema: { type: integer, minimum: 1, maximum: 65536 }, description: Counts only machines with at least this many GB of system RAM for each GPU. }

  - description: 'Public templates are paged, and can be searched.'
    x-replaces: ['#/components/schemas/ListTemplatesResponse']
    target: $.paths['/v2/catalog/templates'].get
    update:
      parameters:
        - { name: search, in: query, required: false, schema: { type: string, minLength: 1, maxLength: 200 }, description: Keeps those that match every one of these words. }
        - { name: orderBy, in: query, required: false, schema: { type: string, enum: [RELEVANCE, UPDATED, NAME, POPULAR, HEALTH] }, description: What to sort by; `RELEVANCE` needs a search. }
        - { name: orderDirection, in: query, required: false, schema: { type: string, enum: [ASC, DESC] }, description: Which way to sort. }
        - { name: product, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/CatalogProduct' } }, description: Keeps those that are for any of these products. }
        - { name: minReliability, in: query, required: false, schema: { type: number, format: double, minimum: 0, maximum: 1 }, description: 'Keeps those whose reliability is scored, and at least this.' }
        - { name: type, in: query, required: false, schema: { $ref: '#/components/schemas/CatalogTemplateType' }, description: 'Keeps templates with, or without, versions.' }
        - { name: category, in: query, required: false, schema: { $ref: '#/components/schemas/TemplateCategory' }, description: Keeps templates for this kind of hardware. }
        - *cursor
        - *limit
      responses:
        '200': { content: { application/json: { schema: { $ref: '#/components/schemas/ListCatalogTemplatesResponse' } } } }
        '400': *bad_request
        '413': *too_large
        '422': *invalid

  - description: Operations on the catalog.
    target: $.paths
    update:
      /v2/catalog/templates/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: 'ID of the template, or of its line of versions.' }
        get:
          operationId: getCatalogTemplate
          summary: Reads one public template, with its versions.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/CatalogTemplateDetail' } } } }
            '404': *not_found
            <<: *refusals
      /v2/catalog/templates/{id}/readme:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: 'ID of the template, or of its line of versions.' }
        get:
          operationId: getPublicTemplateReadme
          summary: Reads the Markdown that describes a public template.
          responses:
            '200': { description: Done., content: { text/markdown: { schema: { type: string } } } }
            '404': *not_found
            <<: *refusals
      /v2/catalog/repos:
        get:
          operationId: listCatalogRepos
          summary: Lists the repositories on the Hub.
          parameters:
            - { name: search, in: query, required: false, schema: { type: string, minLength: 1, maxLength: 200 }, description: Keeps those that match every one of these words. }
            - { name: orderBy, in: query, required: false, schema: { type: string, enum: [RELEVANCE, UPDATED, NAME, POPULAR, HEALTH] }, description: What to sort by; `RELEVANCE` needs a search. }
            - { name: orderDirection, in: query, required: false, schema: { type: string, enum: [ASC, DESC] }, description: Which way to sort. }
            - { name: product, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/CatalogProduct' } }, description: Keeps those that are for any of these products. }
            - { name: minReliability, in: query, required: false, schema: { type: number, format: double, minimum: 0, maximum: 1 }, description: 'Keeps those whose reliability is scored, and at least this.' }
            - { name: category, in: query, required: false, schema: { type: string, minLength: 1, maxLength: 100 }, description: Keeps this category. }
            - { name: owner, in: query, required: false, schema: { type: string, minLength: 1, maxLength: 100 }, description: Keeps those of this owner on GitHub. }
            - { name: source, in: query, required: false, schema: { type: string, enum: [official, community] }, description: Whose repositories to list. }
            - { name: tags, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string } }, description: Keeps those that have all of these tags. }
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListCatalogReposResponse' } } } }
            '400': *bad_request
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/catalog/repos/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the repository. }
        get:
          operationId: getCatalogRepo
          summary: Reads one repository on the Hub, with how to deploy it.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/CatalogRepoDetail' } } } }
            '404': *not_found
            <<: *refusals
      /v2/catalog/repos/{id}/readme:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the repository. }
        get:
          operationId: getCatalogRepoReadme
          summary: Reads the Markdown that describes a repository.
          responses:
            '200': { description: Done., content: { text/markdown: { schema: { type: string } } } }
            '404': *not_found
            <<: *refusals
      /v2/catalog/skills:
        get:
          operationId: listCatalogSkills
          summary: Lists the published guides for AI assistants.
          parameters:
            - { name: search, in: query, required: false, schema: { type: string, minLength: 1, maxLength: 200 }, description: Keeps those that match every one of these words. }
            - { name: orderBy, in: query, required: false, schema: { type: string, enum: [RELEVANCE, UPDATED, NAME] }, description: What to sort by; `RELEVANCE` needs a search. }
            - { name: orderDirection, in: query, required: false, schema: { type: string, enum: [ASC, DESC] }, description: Which way to sort. }
            - { name: tags, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string } }, description: Keeps those that have all of these tags. }
            - { name: mcpSupport, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/McpSupport' } }, description: Keeps those with any of these levels of MCP support. }
            - *cursor
            - *limit
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListCatalogSkillsResponse' } } } }
            '400': *bad_request
            '413': *too_large
            '422': *invalid
            <<: *refusals
      /v2/catalog/skills/{id}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the skill. }
        get:
          operationId: getCatalogSkill
          summary: Reads one skill, with its variants.
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/CatalogSkillDetail' } } } }
            '404': *not_found
            <<: *refusals
      /v2/catalog/skills/{id}/readme:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the skill. }
        get:
          operationId: getCatalogSkillReadme
          summary: Reads the Markdown that describes a skill.
          responses:
            '200': { description: Done., content: { text/markdown: { schema: { type: string } } } }
            '404': *not_found
            <<: *refusals
      /v2/catalog/skills/{id}/variants/{variantId}:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the skill. }
          - { name: variantId, in: path, required: true, schema: { type: string }, description: ID of the variant. }
        get:
          operationId: getCatalogSkillVariant
          summary: Reads the Markdown of one variant of a skill.
          responses:
            '200': { description: Done., content: { text/markdown: { schema: { type: string } } } }
            '404': *not_found
            <<: *refusals

  - description: These two lists refuse a parameter that they do not know.
    target: $.paths['/v2/catalog/repos', '/v2/catalog/skills'].get
    update: { x-runpod-strict-query: true }

  - description: Schemas of the catalog.
    target: $.components.schemas
    update:
      CatalogProduct: { type: string, enum: [POD, SERVERLESS] }
      CatalogTemplateType: { type: string, enum: [SINGLE, VERSIONED] }
      McpSupport: { type: string, enum: [FULL, PARTIAL, NONE] }
      CatalogHealth:
        type: object
        required: [tier, reliability, computedAt]
        properties:
          tier: { type: string, enum: [VERIFIED, UNSTABLE, UNVERIFIED], description: 'Verdict, which is `UNVERIFIED` until there is a score.' }
          reliability: { type: [number, 'null'], format: double, description: 'Score from 0 to 1, if there is one.' }
          computedAt: { type: [string, 'null'], format: date-time, description: When it was scored (RFC 3339). }
      GpuCompatibility:
        type: object
        required: [recommendedGpuTypeIds, incompatibleGpuTypeIds, allowedCudaVersions, minVramInGb, minCudaVersion]
        properties:
          recommendedGpuTypeIds: { type: array, items: { type: string }, description: IDs of the GPU types that suit it. }
          incompatibleGpuTypeIds: { type: array, items: { type: string }, description: IDs of the GPU types that it cannot run on. }
          allowedCudaVersions: { type: array, items: { type: string }, description: 'CUDA versions that it works with; with none, any will do.' }
          minVramInGb: { type: [integer, 'null'], description: 'Least GPU memory that it needs, in GB.' }
          minCudaVersion: { type: [string, 'null'], description: Oldest CUDA version that it works with. }
      CatalogTemplateStats:
        type: object
        required: [deployers, deployersLast30Days]
        properties:
          deployers: { type: integer, description: How many accounts have deployed it. }
          deployersLast30Days: { type: integer, description: How many did in the last 30 days. }
      CatalogTemplate:
        allOf:
          - $ref: '#/components/schemas/Template'
          - type: object
            required: [type, versionedTemplateId, currentVersion, official, verified, products, health, gpuCompatibility, stats, createdAt, updatedAt]
            properties:
              type: { $ref: '#/components/schemas/CatalogTemplateType', description: Whether it belongs to a line of versions. }
              versionedTemplateId: { type: [string, 'null'], description: ID of that line. }
              currentVersion: { type: [string, 'null'], description: Version of that line that is current. }
              official: { type: boolean, description: Whether Runpod publishes it. }
              verified: { type: boolean, description: Whether Runpod has checked it. }
              products: { type: array, items: { $ref: '#/components/schemas/CatalogProduct' }, description: Products that it can run on. }
              health: { $ref: '#/components/schemas/CatalogHealth', description: How well its deployments have run. }
              gpuCompatibility: { $ref: '#/components/schemas/GpuCompatibility', description: GPUs that it can run on. }
              stats: { $ref: '#/components/schemas/CatalogTemplateStats', description: How popular it is. }
              createdAt: { type: string, format: date-time, description: When it was published (RFC 3339). }
              updatedAt: { type: string, format: date-time, description: When it was last changed (RFC 3339). }
      CatalogVersionTag:
        type: object
        required: [templateId, name, image, channel]
        properties:
          templateId: { type: string, description: ID of the template to deploy. }
          name: { type: string, description: Name of the tag. }
          image: { type: string, description: Its image. }
          channel: { type: [string, 'null'], enum: [CURRENT, BETA, ALPHA, DEPRECATED, null], description: How mature it is. }
      CatalogVersion:
        type: object
        required: [id, version, name, changelog, channel, deprecatedAt, createdAt, tags]
        properties:
          id: { type: string, description: ID of the version. }
          version: { type: string, description: Its number. }
          name: { type: string, description: Its name. }
          changelog: { type: string, description: What changed in it. }
          channel: { type: [string, 'null'], enum: [CURRENT, BETA, ALPHA, null], description: How mature it is. }
          deprecatedAt: { type: [string, 'null'], format: date-time, description: 'When it was deprecated, if it was (RFC 3339).' }
          createdAt: { type: string, format: date-time, description: When it was published (RFC 3339). }
          tags: { type: array, items: { $ref: '#/components/schemas/CatalogVersionTag' }, description: Its templates. }
      CatalogTemplateDetail:
        allOf:
          - $ref: '#/components/schemas/CatalogTemplate'
          - type: object
            required: [versions]
            properties:
              versions: { type: array, items: { $ref: '#/components/schemas/CatalogVersion' }, description: 'Versions of its line, from latest to earliest.' }
      ListCatalogTemplatesResponse:
        type: object
        required: [templates, pagination]
        properties:
          templates: { type: array, items: { $ref: '#/components/schemas/CatalogTemplate' }, description: The templates. }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }
      CatalogRepoSource:
        type: object
        required: [owner, name, url, ownerAvatarUrl]
        properties:
          owner: { type: string, description: Its owner on GitHub. }
          name: { type: string, description: Its name on GitHub. }
          url: { type: string, description: Its address. }
          ownerAvatarUrl: { type: [string, 'null'], description: Address of the owner's picture. }
      CatalogRepoStats:
        type: object
        required: [deploys, stars, views]
        properties:
          deploys: { type: integer, description: How often it was deployed. }
          stars: { type: integer, description: How many stars it has. }
          views: { type: integer, description: How often it was viewed. }
      CatalogRepoRelease:
        type: object
        required: [id, tag, releasedAt, image, deployable]
        properties:
          id: { type: string, description: ID of the release. }
          tag: { type: string, description: Its Git tag. }
          releasedAt: { type: string, format: date-time, description: When it came out (RFC 3339). }
          image: { type: [string, 'null'], description: 'Its image, once built.' }
          deployable: { type: boolean, description: Whether it can be deployed. }
      CatalogDeployVolume:
        type: object
        required: [required, types]
        properties:
          required: { type: boolean, description: Whether it needs one. }
          types: { type: array, items: { type: string, enum: [GLOBAL, NETWORK] }, description: Kinds of volume that will do. }
      CatalogDeployEnv:
        type: object
        required: [key, default, description, required]
        properties:
          key: { type: string, description: Name of the variable. }
          default: { type: [string, 'null'], description: Its value if none is given. }
          description: { type: [string, 'null'], description: What it is for. }
          required: { type: boolean, description: Whether it must be given. }
      CatalogDeploy:
        type: object
        required: [computeType, endpointType, cpu, gpuTypeIds, gpuCount, containerDiskInGb, gpuCompatibility, volume, env]
        properties:
          computeType: { type: string, enum: [GPU, CPU], description: What its workers run on. }
          endpointType: { $ref: '#/components/schemas/EndpointType', description: How requests reach its workers. }
          cpu: { anyOf: [{ $ref: '#/components/schemas/BaseCpuConfig' }, { type: 'null' }], description: Size of a CPU worker. }
          gpuTypeIds: { type: array, items: { type: string }, description: IDs of the GPU types to use. }
          gpuCount: { type: integer, description: How many GPUs each worker has. }
          containerDiskInGb: { type: [integer, 'null'], description: 'Size of the container disk, in GB.' }
          gpuCompatibility: { $ref: '#/components/schemas/GpuCompatibility', description: GPUs that it can run on. }
          volume: { anyOf: [{ $ref: '#/components/schemas/CatalogDeployVolume' }, { type: 'null' }], description: Volume that it can use. }
          env: { type: array, items: { $ref: '#/components/schemas/CatalogDeployEnv' }, description: Environment variables that it reads. }
      CatalogRepoReleaseDetail:
        allOf:
          - $ref: '#/components/schemas/CatalogRepoRelease'
          - type: object
            required: [name, notes, deploy]
            properties:
              name: { type: string, description: Name of the release. }
              notes: { type: string, description: What changed in it. }
              deploy: { $ref: '#/components/schemas/CatalogDeploy', description: Settings to deploy it with. }
      CatalogRepoSummary:
        type: object
        required: [id, name, description, products, category, tags, official, repository, health, stats, createdAt, updatedAt]
        properties:
          id: { type: string, description: ID of the repository. }
          name: { type: string, description: Name of the repository. }
          description: { type: string, description: What it is for. }
          products: { type: array, items: { $ref: '#/components/schemas/CatalogProduct' }, description: Products that it can run on. }
          category: { type: [string, 'null'], description: 'Its category, if it has one.' }
          tags: { type: array, items: { type: string }, description: Words that describe it. }
          official: { type: boolean, description: Whether Runpod publishes it. }
          repository: { $ref: '#/components/schemas/CatalogRepoSource', description: Where its code is. }
          health: { $ref: '#/components/schemas/CatalogHealth', description: How well its deployments have run. }
          stats: { $ref: '#/components/schemas/CatalogRepoStats', description: How popular it is. }
          createdAt: { type: string, format: date-time, description: When it was published (RFC 3339). }
          updatedAt: { type: string, format: date-time, description: When it was last changed (RFC 3339). }
      CatalogRepo:
        allOf:
          - $ref: '#/components/schemas/CatalogRepoSummary'
          - type: object
            required: [latestRelease]
            properties:
              latestRelease: { anyOf: [{ $ref: '#/components/schemas/CatalogRepoRelease' }, { type: 'null' }], description: 'Its latest release, if it has one.' }
      CatalogRepoDetail:
        allOf:
          - $ref: '#/components/schemas/CatalogRepoSummary'
          - type: object
            required: [license, latestRelease]
            properties:
              license: { type: [string, 'null'], description: 'Its license, if known.' }
              latestRelease: { anyOf: [{ $ref: '#/components/schemas/CatalogRepoReleaseDetail' }, { type: 'null' }], description: 'Its latest release, if it has one.' }
      ListCatalogReposResponse:
        type: object
        required: [repos, pagination]
        properties:
          repos: { type: array, items: { $ref: '#/components/schemas/CatalogRepo' }, description: The repositories. }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }
      CatalogSkill:
        type: object
        required: [id, name, description, tags, mcpSupport, official, sourceUrl, createdAt, updatedAt]
        properties:
          id: { type: string, description: ID of the skill. }
          name: { type: string, description: Name of the skill. }
          description: { type: string, description: What it is for. }
          tags: { type: array, items: { type: string }, description: Words that describe it. }
          mcpSupport: { anyOf: [{ $ref: '#/components/schemas/McpSupport' }, { type: 'null' }], description: How much of it works through MCP. }
          official: { type: boolean, description: Whether Runpod publishes it. }
          sourceUrl: { type: string, description: Address of its source. }
          createdAt: { type: string, format: date-time, description: When it was published (RFC 3339). }
          updatedAt: { type: string, format: date-time, description: When it was last changed (RFC 3339). }
      CatalogSkillVariant:
        type: object
        required: [id, name, description, default, sourceUrl]
        properties:
          id: { type: string, description: ID of the variant. }
          name: { type: string, description: Name of the variant. }
          description: { type: [string, 'null'], description: What sets it apart. }
          default: { type: boolean, description: Whether it is the usual one. }
          sourceUrl: { type: string, description: Address of its source. }
      SupplementalSkill:
        type: object
        required: [name, url]
        properties:
          name: { type: string, description: Name of the other skill. }
          url: { type: string, description: Its address. }
      CatalogSkillDetail:
        allOf:
          - $ref: '#/components/schemas/CatalogSkill'
          - type: object
            required: [variants, supplementalSkills]
            properties:
              variants: { type: array, items: { $ref: '#/components/schemas/CatalogSkillVariant' }, description: Its variants. }
              supplementalSkills: { type: array, items: { $ref: '#/components/schemas/SupplementalSkill' }, description: Skills that go with it. }
      ListCatalogSkillsResponse:
        type: object
        required: [skills, pagination]
        properties:
          skills: { type: array, items: { $ref: '#/components/schemas/CatalogSkill' }, description: The skills. }
          pagination: { $ref: '#/components/schemas/Pagination', description: How to get the next page. }

  # Signing up

  - description: Operations that need no key.
    target: $.paths
    update:
      /v2/signup/authentication-attempts:
        post:
          operationId: createAuthenticationAttempt
          summary: Sends a code to an email address, to sign up with.
          parameters:
            - { name: Idempotency-Key, in: header, required: true, schema: { type: string, minLength: 1, maxLength: 128 }, description: Makes a repeated request return the same attempt. }
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateAuthenticationAttemptRequest' } } } }
          responses:
            '201': { description: Created., content: { application/json: { schema: { $ref: '#/components/schemas/AuthenticationAttempt' } } } }
            '400': *bad_request
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
          security: []
      /v2/signup/authentication-attempts/{id}/verify:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the attempt. }
        post:
          operationId: verifyAuthenticationAttempt
          summary: Trades the code for an API key.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/VerifyAuthenticationAttemptRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/VerifiedAttempt' } } } }
            '400': *bad_request
            '403': *forbidden
            '404': *not_found
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
          security: []
      /v2/signup/authentication-attempts/{id}/resend:
        parameters:
          - { name: id, in: path, required: true, schema: { type: string }, description: ID of the attempt. }
        post:
          operationId: resendAuthenticationAttempt
          summary: Sends the code again.
          requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/ResendAuthenticationAttemptRequest' } } } }
          responses:
            '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/AuthenticationAttempt' } } } }
            '400': *bad_request
            '404': *not_found
            '413': *too_large
            '422': *invalid
            '429': *throttled
            default: *failure
          security: []

  - description: Schemas of signing up.
    target: $.components.schemas
    update:
      AuthenticationAttempt:
        type: object
        required: [attemptId, expiresAt, resendAfter]
        properties:
          attemptId: { type: string, description: ID of the attempt. }
          expiresAt: { type: string, format: date-time, description: When it lapses (RFC 3339). }
          resendAfter: { type: string, format: date-time, description: When the code can be sent again (RFC 3339). }
      CreateAuthenticationAttemptRequest:
        type: object
        additionalProperties: false
        required: [email, keyName, codeChallenge]
        properties:
          email: { type: string, description: Address to send the code to. }
          keyName: { type: string, minLength: 1, maxLength: 64, description: Name for the new API key. }
          codeChallenge: { type: string, minLength: 43, maxLength: 43, description: 'SHA-256 of the verifier, in unpadded base64url.' }
      VerifyAuthenticationAttemptRequest:
        type: object
        additionalProperties: false
        required: [code, codeVerifier]
        properties:
          code: { type: string, pattern: '^[0-9]{6}$', description: The code from the email. }
          codeVerifier: { type: string, pattern: '^[A-Za-z0-9._~-]{43,128}$', description: The text that the challenge was made from. }
      ResendAuthenticationAttemptRequest:
        type: object
        additionalProperties: false
        required: [codeVerifier]
        properties:
          codeVerifier: { type: string, pattern: '^[A-Za-z0-9._~-]{43,128}$', description: The text that the challenge was made from. }
      SignupCredential:
        type: object
        required: [id, apiKey]
        properties:
          id: { type: string, description: ID of the API key. }
          apiKey: { type: string, description: The API key. }
      VerifiedAttempt:
        type: object
        required: [userId, credential]
        properties:
          userId: { type: string, description: ID of the user. }
          credential: { $ref: '#/components/schemas/SignupCredential', description: The new API key. }

  # Scopes

  - description: The scope to read authentication.
    target: $.paths['/v2/account/ssh-keys'].get
    update: { x-runpod-scope: 'authentication:read' }

  - description: The scope to write authentication.
    target: $.paths['/v2/account/ssh-keys']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'authentication:write' }

  - description: The scope to read pods.
    target: $.paths['/v2/pods', '/v2/pods/{id}', '/v2/pods/{id}/logs', '/v2/queued-pods', '/v2/queued-pods/{id}'].get
    update: { x-runpod-scope: 'pods:read' }

  - description: The scope to write pods.
    target: $.paths['/v2/pods', '/v2/pods/{id}', '/v2/pods/{id}/action', '/v2/pods/{id}/exec', '/v2/queued-pods/{id}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'pods:write' }

  - description: The scope to read clusters.
    target: $.paths['/v2/clusters', '/v2/clusters/{id}', '/v2/clusters/{id}/pods'].get
    update: { x-runpod-scope: 'clusters:read' }

  - description: The scope to write clusters.
    target: $.paths['/v2/clusters', '/v2/clusters/{id}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'clusters:write' }

  - description: The scope to read serverless.
    target: $.paths['/v2/serverless', '/v2/serverless/{id}', '/v2/serverless/{id}/workers', '/v2/serverless/{id}/releases', '/v2/serverless/{id}/workers/{workerId}/logs', '/v2/serverless/{id}/builds', '/v2/serverless/{id}/builds/{buildId}', '/v2/serverless/{id}/metrics/requests', '/v2/serverless/{id}/metrics/cold-starts', '/v2/serverless/{id}/metrics/workers'].get
    update: { x-runpod-scope: 'serverless:read' }

  - description: The scope to write serverless.
    target: $.paths['/v2/serverless', '/v2/serverless/{id}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'serverless:write' }

  - description: The scope to read templates.
    target: $.paths['/v2/templates', '/v2/templates/{id}', '/v2/templates/{id}/readme'].get
    update: { x-runpod-scope: 'templates:read' }

  - description: The scope to write templates.
    target: $.paths['/v2/templates', '/v2/templates/{id}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'templates:write' }

  - description: The scope to read volumes.
    target: $.paths['/v2/network-volumes', '/v2/network-volumes/{id}', '/v2/global-volumes', '/v2/global-volumes/{id}'].get
    update: { x-runpod-scope: 'volumes:read' }

  - description: The scope to write volumes.
    target: $.paths['/v2/network-volumes', '/v2/network-volumes/{id}', '/v2/global-volumes', '/v2/global-volumes/{id}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'volumes:write' }

  - description: The scope to read secrets.
    target: $.paths['/v2/registries', '/v2/registries/{id}', '/v2/registries/delegations', '/v2/account/secrets', '/v2/account/secrets/{id}'].get
    update: { x-runpod-scope: 'secrets:read' }

  - description: The scope to write secrets.
    target: $.paths['/v2/registries', '/v2/registries/{id}', '/v2/registries/delegations', '/v2/registries/delegations/{id}', '/v2/account/secrets', '/v2/account/secrets/{id}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'secrets:write' }

  - description: The scope to read catalog.
    target: $.paths['/v2/catalog/gpus', '/v2/catalog/gpus/{id}', '/v2/catalog/cpus', '/v2/catalog/cpus/{id}', '/v2/catalog/datacenters', '/v2/catalog/datacenters/{id}', '/v2/catalog/templates', '/v2/catalog/templates/{id}', '/v2/catalog/templates/{id}/readme', '/v2/catalog/repos', '/v2/catalog/repos/{id}', '/v2/catalog/repos/{id}/readme', '/v2/catalog/skills', '/v2/catalog/skills/{id}', '/v2/catalog/skills/{id}/readme', '/v2/catalog/skills/{id}/variants/{variantId}'].get
    update: { x-runpod-scope: 'catalog:read' }

  - description: The scope to read billing.
    target: $.paths['/v2/billing', '/v2/billing/pods', '/v2/billing/serverless', '/v2/billing/endpoints', '/v2/billing/network-volumes', '/v2/billing/clusters', '/v2/cost-centers', '/v2/cost-centers/{id}', '/v2/cost-centers/{id}/resources', '/v2/billing/balance'].get
    update: { x-runpod-scope: 'billing:read' }

  - description: The scope to write billing.
    target: $.paths['/v2/cost-centers', '/v2/cost-centers/{id}', '/v2/cost-centers/{id}/{resourceType}/{resourceId}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'billing:write' }

  - description: The scope to read account.
    target: $.paths['/v2/account', '/v2/account/limits'].get
    update: { x-runpod-scope: 'account:read' }

  - description: The scope to read tags.
    target: $.paths['/v2/tags', '/v2/tags/{id}', '/v2/tags/{id}/resources'].get
    update: { x-runpod-scope: 'tags:read' }

  - description: The scope to write tags.
    target: $.paths['/v2/tags', '/v2/tags/{id}', '/v2/tags/{id}/resources/{resourceType}/{resourceId}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'tags:write' }

  - description: The scope to read audit.
    target: $.paths['/v2/audit-logs'].get
    update: { x-runpod-scope: 'audit:read' }

  - description: The scope to read membership.
    target: $.paths['/v2/organization', '/v2/organization/users', '/v2/organization/users/{id}', '/v2/organization/invites', '/v2/organization/invites/{id}', '/v2/organization/roles', '/v2/organization/roles/capabilities', '/v2/organization/roles/{id}', '/v2/organization/groups', '/v2/organization/groups/{id}', '/v2/organization/groups/{id}/members'].get
    update: { x-runpod-scope: 'membership:read' }

  - description: The scope to write membership.
    target: $.paths['/v2/organization/users/{id}', '/v2/organization/invites', '/v2/organization/invites/{id}', '/v2/organization/roles', '/v2/organization/roles/{id}', '/v2/organization/groups', '/v2/organization/groups/{id}', '/v2/organization/groups/{id}/members/{userId}']['post', 'put', 'patch', 'delete']
    update: { x-runpod-scope: 'membership:write' }
