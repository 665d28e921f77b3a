# What Runpod has published since 2026-08-18 (up to 2026-11-13) that the provider uses, and corrections.
# Every action fits runpod-v2.yaml and Runpod's own file alike, and is harmless where the change is already made.
overlay: 1.0.0
info: { title: Additions and corrections to the Runpod REST API, version: '2026-11-13' }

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

  - description: Lists of Pods and templates that come whole.
    target: $.components.schemas
    update:
      PodList:
        type: object
        required: [pods]
        properties:
          pods: { type: array, items: { $ref: '#/components/schemas/Pod' }, description: The Pods. }
      TemplateList:
        type: object
        required: [templates]
        properties:
          templates: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/Template' }, description: The templates. }

  - description: The Pods of a cluster are not paged.
    target: $.paths['/v2/clusters/{id}/pods'].get.responses['200'].content['application/json'].schema
    update: { $ref: '#/components/schemas/PodList' }

  - description: Public templates are not paged.
    target: $.paths['/v2/catalog/templates'].get.responses['200'].content['application/json'].schema
    update: { $ref: '#/components/schemas/TemplateList' }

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
    target: $.components.schemas.CreateGpuConfig.allOf[0]
    update: { $ref: '#/components/schemas/BaseGpuConfig' }

  - description: Least RAM and vCPUs for each GPU.
    target: $.components.schemas.CreateGpuConfig.allOf[?@.properties].properties
    update:
      minRamPerGpu: { type: integer, minimum: 1, maximum: 65536, description: Places the Pod only on a machine with at least this many GB of system RAM for each GPU. }
      minVcpuCountPerGpu: { type: integer, minimum: 1, maximum: 4096, description: Places the Pod only on a machine with at least this many vCPUs for each GPU. }

  - description: A Pod mounts up to four network volumes and one global volume.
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
