# Runpod's REST API v2 as published on 2026-08-18: the same operations, schemas and limits, in our own words.
# Later additions and corrections belong in overlay.yaml. The descriptions become the provider's documentation.
openapi: 3.1.0
info: { title: Runpod REST API, version: 2.0.0 }
servers: [{ url: 'https://api.runpod.io' }]
security: [{ bearerAuth: [] }]

paths:
  /v2/account/ssh-keys:
    get:
      operationId: getSshKeys
      summary: Reads the SSH public keys of the account.
      responses:
        '200': { description: Done., headers: &quota { RateLimit: { $ref: '#/components/headers/RateLimit' }, RateLimit-Policy: { $ref: '#/components/headers/RateLimit-Policy' } }, content: { application/json: { schema: { $ref: '#/components/schemas/SshKeys' } } } }
        '401': &unauthorized { $ref: '#/components/responses/UnauthorizedError' }
        '403': &forbidden { $ref: '#/components/responses/ForbiddenError' }
        '429': &throttled { $ref: '#/components/responses/TooManyRequestsError' }
        default: &failure { description: Any other failure., headers: *quota, content: &problem { application/problem+json: { schema: { $ref: '#/components/schemas/ErrorResponse' } } } }
    put:
      operationId: updateSshKeys
      summary: Replaces every SSH public key of the account.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateSshKeysRequest' } } } }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/SshKeys' } } } }
        '401': *unauthorized
        '403': *forbidden
        '422': &invalid { $ref: '#/components/responses/UnprocessableEntityError' }
        '429': *throttled
        default: *failure

  /v2/pods:
    get:
      operationId: listPods
      summary: Lists the Pods of the account.
      parameters:
        - { name: includeClusterPods, in: query, required: false, schema: { type: boolean, default: false }, description: Whether to also list Pods that belong to a cluster. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListPodsResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure
    post:
      operationId: createPod
      summary: Rents GPUs or CPUs and starts a container on them.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreatePodRequest' } } } }
      responses:
        '201': { description: Created., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Pod' } } } }
        '400': &bad_request { $ref: '#/components/responses/BadRequestError' }
        '401': *unauthorized
        '403': *forbidden
        '404': &not_found { $ref: '#/components/responses/NotFoundError' }
        '422': *invalid
        '429': *throttled
        default: *failure

  /v2/pods/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Pod. }
    get:
      operationId: getPod
      summary: Reads one Pod.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Pod' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure
    patch:
      operationId: updatePod
      summary: Changes a Pod, restarting its container if the container settings change.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdatePodRequest' } } } }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Pod' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '409': { description: The current state forbids this., content: *problem }
        '422': *invalid
        '429': *throttled
        default: *failure
    delete:
      operationId: deletePod
      summary: Terminates a Pod and erases its local disks.
      responses:
        '204': { description: 'Done, with nothing to return.', headers: *quota }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '409': { description: The current state forbids this., content: *problem }
        '429': *throttled
        default: *failure

  /v2/pods/{id}/logs:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Pod. }
    get:
      operationId: getPodLogs
      summary: Streams the log lines of a Pod.
      parameters:
        - $ref: '#/components/parameters/LogSourceParam'
        - $ref: '#/components/parameters/LogTail'
        - $ref: '#/components/parameters/LogSince'
        - $ref: '#/components/parameters/LogLastEventID'
      responses:
        '200': { description: Done., headers: &stream { RateLimit: { $ref: '#/components/headers/RateLimit' }, RateLimit-Policy: { $ref: '#/components/headers/RateLimit-Policy' }, Cache-Control: { schema: { type: string } }, Connection: { schema: { type: string } }, X-Accel-Buffering: { schema: { type: string } } }, content: { text/event-stream: { schema: { type: string } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/pods/{id}/action:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Pod. }
    post:
      operationId: podAction
      summary: Starts, stops, restarts or terminates a Pod.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/PodActionRequest' } } } }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Pod' } } } }
        '204': { description: 'Done, with nothing to return.', headers: *quota }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '409': { description: The current state forbids this., headers: *quota, content: *problem }
        '422': *invalid
        '429': *throttled
        default: *failure

  /v2/clusters:
    get:
      operationId: listClusters
      summary: Lists the clusters of the account.
      responses:
        '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListClustersResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: &bare_failure { description: Any other failure., content: *problem }
    post:
      operationId: createCluster
      summary: Launches identical GPU Pods that share a private network.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateClusterRequest' } } } }
      responses:
        '201': { description: Created., content: { application/json: { schema: { $ref: '#/components/schemas/Cluster' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '422': *invalid
        '429': *throttled
        default: *bare_failure

  /v2/clusters/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the cluster. }
    get:
      operationId: getCluster
      summary: Reads one cluster.
      responses:
        '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Cluster' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': { description: No such object., content: *problem }
        '429': *throttled
        default: *bare_failure
    patch:
      operationId: updateCluster
      summary: Renames a cluster.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateClusterRequest' } } } }
      responses:
        '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/Cluster' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '404': { description: No such object., content: *problem }
        '422': *invalid
        '429': *throttled
        default: *bare_failure
    delete:
      operationId: deleteCluster
      summary: Terminates a cluster with all of its Pods.
      responses:
        '204': { description: 'Done, with nothing to return.' }
        '401': *unauthorized
        '403': *forbidden
        '404': { description: No such object., content: *problem }
        '429': *throttled
        default: *bare_failure

  /v2/clusters/{id}/pods:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the cluster. }
    get:
      operationId: listClusterPods
      summary: Lists the Pods that make up a cluster.
      responses:
        '200': { description: Done., content: { application/json: { schema: { $ref: '#/components/schemas/ListPodsResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': { description: No such object., content: *problem }
        '429': *throttled
        default: *bare_failure

  /v2/serverless:
    get:
      operationId: listEndpoints
      summary: Lists the Serverless endpoints of the account.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListEndpointsResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure
    post:
      operationId: createEndpoint
      summary: Creates a Serverless endpoint, whose workers scale with demand.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateEndpointRequest' } } } }
      responses:
        '201': { description: Created., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Endpoint' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '422': *invalid
        '429': *throttled
        default: *failure

  /v2/serverless/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Serverless endpoint. }
    get:
      operationId: getEndpoint
      summary: Reads one Serverless endpoint.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Endpoint' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure
    patch:
      operationId: updateEndpoint
      summary: Changes a Serverless endpoint.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateEndpointRequest' } } } }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Endpoint' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '422': *invalid
        '429': *throttled
        default: *failure
    delete:
      operationId: deleteEndpoint
      summary: Deletes a Serverless endpoint.
      responses:
        '204': { description: 'Done, with nothing to return.', headers: *quota }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/serverless/{id}/workers:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Serverless endpoint. }
    get:
      operationId: listEndpointWorkers
      summary: Lists the active workers of a Serverless endpoint.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListEndpointWorkersResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/serverless/{id}/releases:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Serverless endpoint. }
    get:
      operationId: listEndpointReleases
      summary: Lists the configuration history of a Serverless endpoint.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListEndpointReleasesResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/serverless/{id}/workers/{workerId}/logs:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the Serverless endpoint. }
      - { name: workerId, in: path, required: true, schema: { type: string }, description: ID of the worker. }
    get:
      operationId: getWorkerLogs
      summary: Streams the log lines of a Serverless worker.
      parameters:
        - $ref: '#/components/parameters/LogSourceParam'
        - $ref: '#/components/parameters/LogTail'
        - $ref: '#/components/parameters/LogSince'
        - $ref: '#/components/parameters/LogLastEventID'
      responses:
        '200': { description: Done., headers: *stream, content: { text/event-stream: { schema: { type: string } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/templates:
    get:
      operationId: listTemplates
      summary: Lists the templates of the account and its teams.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListTemplatesResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure
    post:
      operationId: createTemplate
      summary: Saves container settings for reuse by Pods or Serverless endpoints.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateTemplateRequest' } } } }
      responses:
        '201': { description: Created., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Template' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '422': *invalid
        '429': *throttled
        default: *failure

  /v2/templates/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the template. }
    get:
      operationId: getTemplate
      summary: Reads one template.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Template' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure
    patch:
      operationId: updateTemplate
      summary: Changes a template.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateTemplateRequest' } } } }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Template' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '422': *invalid
        '429': *throttled
        default: *failure
    delete:
      operationId: deleteTemplate
      summary: Deletes a template that nothing uses.
      responses:
        '204': { description: 'Done, with nothing to return.', headers: *quota }
        '400': { description: 'The request breaks a rule, or nothing is in stock.', headers: *quota, content: *problem }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/network-volumes:
    get:
      operationId: listNetworkVolumes
      summary: Lists the network volumes of the account.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListNetworkVolumesResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure
    post:
      operationId: createNetworkVolume
      summary: Creates storage in one data center that outlives the Pods that mount it.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateNetworkVolumeRequest' } } } }
      responses:
        '201': { description: Created., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/NetworkVolume' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '422': *invalid
        '429': *throttled
        default: *failure

  /v2/network-volumes/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the network volume. }
    get:
      operationId: getNetworkVolume
      summary: Reads one network volume.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/NetworkVolume' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure
    patch:
      operationId: updateNetworkVolume
      summary: Renames or grows a network volume.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/UpdateNetworkVolumeRequest' } } } }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/NetworkVolume' } } } }
        '400': { description: 'The request breaks a rule, or nothing is in stock.', headers: *quota, content: *problem }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '422': *invalid
        '429': *throttled
        default: *failure
    delete:
      operationId: deleteNetworkVolume
      summary: Deletes a network volume and its data.
      responses:
        '204': { description: 'Done, with nothing to return.', headers: *quota }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/registries:
    get:
      operationId: listRegistries
      summary: Lists the container registry credentials of the account.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListRegistriesResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure
    post:
      operationId: createRegistry
      summary: Stores a login for pulling private images.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateRegistryRequest' } } } }
      responses:
        '201': { description: Created., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Registry' } } } }
        '400': *bad_request
        '401': *unauthorized
        '403': *forbidden
        '422': *invalid
        '429': *throttled
        default: *failure

  /v2/registries/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the registry credential. }
    get:
      operationId: getRegistry
      summary: Reads one container registry credential, without its login.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/Registry' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure
    delete:
      operationId: deleteRegistry
      summary: Deletes a container registry credential that no Pod uses.
      responses:
        '204': { description: 'Done, with nothing to return.', headers: *quota }
        '400': { description: 'The request breaks a rule, or nothing is in stock.', headers: *quota, content: *problem }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/registries/delegations:
    get:
      operationId: listDelegations
      summary: Lists the Amazon ECR delegations of the account.
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListDelegationsResponse' } } } }
        '429': *throttled
        default: *failure
    post:
      operationId: createDelegation
      summary: Lets Runpod pull from a private Amazon ECR repository with no stored password.
      requestBody: { required: true, content: { application/json: { schema: { $ref: '#/components/schemas/CreateDelegationRequest' } } } }
      responses:
        '201': { description: Created., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/EcrDelegation' } } } }
        '429': *throttled
        default: *failure

  /v2/registries/delegations/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: ID of the delegation. }
    delete:
      operationId: revokeDelegation
      summary: Withdraws an Amazon ECR delegation.
      responses:
        '204': { description: 'Done, with nothing to return.', headers: *quota }
        '404': { description: No such object., headers: *quota, content: *problem }
        '429': *throttled
        default: *failure

  /v2/catalog/gpus:
    get:
      operationId: listGpuTypes
      summary: Lists GPU types with their prices and, on request, their stock.
      parameters:
        - $ref: '#/components/parameters/CatalogIncludeParam'
        - $ref: '#/components/parameters/GpuProductFilter'
        - $ref: '#/components/parameters/GpuCountFilter'
        - $ref: '#/components/parameters/GpuCloudFilter'
        - $ref: '#/components/parameters/CountryCodesFilter'
        - $ref: '#/components/parameters/CudaVersionsFilter'
        - $ref: '#/components/parameters/MinCudaVersionFilter'
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListGpuTypesResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/catalog/gpus/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: 'ID of the GPU type, such as `NVIDIA GeForce RTX 4090`.' }
    get:
      operationId: getGpuType
      summary: Reads the prices and, on request, the stock of one GPU type.
      parameters:
        - $ref: '#/components/parameters/CatalogIncludeParam'
        - $ref: '#/components/parameters/GpuProductFilter'
        - $ref: '#/components/parameters/GpuCountFilter'
        - $ref: '#/components/parameters/GpuCloudFilter'
        - $ref: '#/components/parameters/CountryCodesFilter'
        - $ref: '#/components/parameters/CudaVersionsFilter'
        - $ref: '#/components/parameters/MinCudaVersionFilter'
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/GpuType' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/catalog/cpus:
    get:
      operationId: listCpuTypes
      summary: Lists CPU flavors with their prices and, on request, their stock.
      parameters:
        - $ref: '#/components/parameters/CatalogIncludeParam'
        - $ref: '#/components/parameters/CpuProductFilter'
        - $ref: '#/components/parameters/CpuVCPUCountFilter'
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListCpuTypesResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/catalog/cpus/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: 'ID of the CPU flavor, such as `cpu3c`.' }
    get:
      operationId: getCpuType
      summary: Reads the prices and, on request, the stock of one CPU flavor.
      parameters:
        - $ref: '#/components/parameters/CatalogIncludeParam'
        - $ref: '#/components/parameters/CpuProductFilter'
        - $ref: '#/components/parameters/CpuVCPUCountFilter'
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/CpuType' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/catalog/datacenters:
    get:
      operationId: listDataCenters
      summary: Lists data centers and what each one offers.
      parameters:
        - { name: include, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/DataCenterInclude' } }, description: Kinds of stock to look up as well. }
        - { name: regions, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/DataCenterRegion' } }, description: Keeps data centers in any of these regions. }
        - { name: networkVolumeTypes, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/VolumeType' } }, description: Keeps data centers that offer all of these storage tiers. }
        - { name: compliance, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/Compliance' } }, description: Keeps data centers that meet all of these standards. }
        - { name: globalNetwork, in: query, required: false, schema: { type: boolean }, description: Keeps only data centers with (`true`) or without (`false`) global networking. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListDataCentersResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/catalog/datacenters/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string }, description: 'ID of the data center, such as `EU-RO-1`.' }
    get:
      operationId: getDataCenter
      summary: Reads what one data center offers.
      parameters:
        - { name: include, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/DataCenterInclude' } }, description: Kinds of stock to look up as well. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/DataCenter' } } } }
        '401': *unauthorized
        '403': *forbidden
        '404': *not_found
        '429': *throttled
        default: *failure

  /v2/catalog/templates:
    get:
      operationId: listPublicTemplates
      summary: Lists templates that Runpod and its users have published.
      parameters:
        - { name: source, in: query, required: false, schema: { type: string, enum: [official, verified, community], default: official }, description: Whose templates to list. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListTemplatesResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/billing:
    get:
      operationId: listBilling
      summary: Reports what the account spent over time, by product.
      parameters:
        - $ref: '#/components/parameters/BillingStartTime'
        - $ref: '#/components/parameters/BillingEndTime'
        - $ref: '#/components/parameters/BillingBucketSize'
        - $ref: '#/components/parameters/BillingLastN'
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListBillingResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/billing/pods:
    get:
      operationId: listPodBilling
      summary: Reports what each Pod cost over time.
      parameters:
        - $ref: '#/components/parameters/BillingStartTime'
        - $ref: '#/components/parameters/BillingEndTime'
        - $ref: '#/components/parameters/BillingBucketSize'
        - $ref: '#/components/parameters/BillingLastN'
        - { name: podId, in: query, required: false, schema: { type: string }, description: Limits the report to this Pod. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListPodBillingResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/billing/serverless:
    get:
      operationId: listServerlessBilling
      summary: Reports what each of your Serverless endpoints cost over time.
      parameters:
        - $ref: '#/components/parameters/BillingStartTime'
        - $ref: '#/components/parameters/BillingEndTime'
        - $ref: '#/components/parameters/BillingBucketSize'
        - $ref: '#/components/parameters/BillingLastN'
        - { name: serverlessId, in: query, required: false, schema: { type: string }, description: Limits the report to this Serverless endpoint. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListServerlessBillingResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/billing/endpoints:
    get:
      operationId: listEndpointBilling
      summary: Reports what calls to Runpod's public model endpoints cost over time.
      parameters:
        - $ref: '#/components/parameters/BillingStartTime'
        - $ref: '#/components/parameters/BillingEndTime'
        - $ref: '#/components/parameters/BillingBucketSize'
        - $ref: '#/components/parameters/BillingLastN'
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListEndpointBillingResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/billing/network-volumes:
    get:
      operationId: listNetworkVolumeBilling
      summary: Reports what each network volume cost over time.
      parameters:
        - $ref: '#/components/parameters/BillingStartTime'
        - $ref: '#/components/parameters/BillingEndTime'
        - $ref: '#/components/parameters/BillingBucketSize'
        - $ref: '#/components/parameters/BillingLastN'
        - { name: networkVolumeId, in: query, required: false, schema: { type: string }, description: Limits the report to this network volume. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListNetworkVolumeBillingResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

  /v2/billing/clusters:
    get:
      operationId: listClusterBilling
      summary: Reports what each cluster cost over time.
      parameters:
        - $ref: '#/components/parameters/BillingStartTime'
        - $ref: '#/components/parameters/BillingEndTime'
        - $ref: '#/components/parameters/BillingBucketSize'
        - $ref: '#/components/parameters/BillingLastN'
        - { name: clusterId, in: query, required: false, schema: { type: string }, description: Limits the report to this cluster. }
      responses:
        '200': { description: Done., headers: *quota, content: { application/json: { schema: { $ref: '#/components/schemas/ListClusterBillingResponse' } } } }
        '401': *unauthorized
        '403': *forbidden
        '429': *throttled
        default: *failure

components:
  securitySchemes:
    bearerAuth: { type: http, scheme: bearer, bearerFormat: Runpod API Key, description: An API key from the Runpod console. }

  headers:
    RateLimit: { schema: { $ref: '#/components/schemas/RateLimitHeader' } }
    RateLimit-Policy: { schema: { $ref: '#/components/schemas/RateLimitPolicyHeader' } }

  responses:
    UnauthorizedError: { description: The API key is missing or not accepted., content: *problem }
    ForbiddenError: { description: The API key may not do this., headers: *quota, content: *problem }
    BadRequestError: { description: 'The request breaks a rule, or nothing is in stock.', headers: *quota, content: *problem }
    NotFoundError: { description: 'No such object, or none that this key can see.', headers: *quota, content: *problem }
    UnprocessableEntityError: { description: The request does not fit the schema., headers: *quota, content: *problem }
    MethodNotAllowedError: { description: The path does not take this method., headers: { RateLimit: { $ref: '#/components/headers/RateLimit' }, RateLimit-Policy: { $ref: '#/components/headers/RateLimit-Policy' }, Allow: { schema: { type: string } } }, content: *problem }
    TooManyRequestsError: { description: The account's request quota is used up for now., headers: { Retry-After: { schema: { type: integer } }, RateLimit: { $ref: '#/components/headers/RateLimit' }, RateLimit-Policy: { $ref: '#/components/headers/RateLimit-Policy' } }, content: *problem }

  parameters:
    BillingStartTime: { name: startTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'When the report begins (RFC 3339), rounded down to a whole bucket; give it together with the end time.' }
    BillingEndTime: { name: endTime, in: query, required: false, schema: { type: string, format: date-time }, description: 'When the report ends (RFC 3339, exclusive), rounded up to a whole bucket; give it together with the start time.' }
    BillingBucketSize: { name: bucketSize, in: query, required: false, schema: { $ref: '#/components/schemas/BillingBucketSize' }, description: 'Span of time, in UTC, that each record covers.' }
    BillingLastN: { name: lastN, in: query, required: false, schema: { type: integer, minimum: 1 }, description: 'Number of most recent buckets to report, in place of a start and an end time.' }
    CatalogIncludeParam: { name: include, in: query, required: false, style: form, explode: false, schema: { type: array, maxItems: 1, items: { $ref: '#/components/schemas/CatalogInclude' } }, description: Extra details to look up; asking for stock also takes a product. }
    GpuProductFilter: { name: product, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/Product' } }, description: Products to check stock for; give it exactly when asking for availability. }
    GpuCountFilter: { name: count, in: query, required: false, schema: { type: integer, minimum: 1, default: 1 }, description: Number of GPUs that one machine must have free to count as stock. }
    GpuCloudFilter: { name: cloud, in: query, required: false, schema: { $ref: '#/components/schemas/GpuCloudFilter' }, description: 'Cloud to check stock in, when asking for availability.' }
    CountryCodesFilter: { name: countryCodes, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string, pattern: '^[A-Z]{2}$' } }, description: 'Countries to check stock in, as two-letter codes such as `FR`, when asking for availability.' }
    CudaVersionsFilter: { name: cudaVersions, in: query, required: false, style: form, explode: false, schema: { type: array, items: { type: string, pattern: '^\d+\.\d+$' } }, description: Counts only machines with one of these CUDA versions as stock; not together with a minimum version. }
    MinCudaVersionFilter: { name: minCudaVersion, in: query, required: false, schema: { type: string, pattern: '^\d+(\.\d+)?$' }, description: 'Counts only machines with this CUDA version or a newer one as stock, such as `12` or `12.4`.' }
    CpuProductFilter: { name: product, in: query, required: false, style: form, explode: false, schema: { type: array, items: { $ref: '#/components/schemas/CpuProduct' } }, description: Products to check stock for; give it exactly when asking for availability. }
    CpuVCPUCountFilter: { name: vcpuCount, in: query, required: false, schema: { type: integer, minimum: 2 }, description: 'Number of vCPUs to check stock for, a power of two.' }
    LogSourceParam: { name: source, in: query, required: false, schema: { $ref: '#/components/schemas/LogSource' }, description: Which log to read; leave it out for both. }
    LogTail: { name: tail, in: query, required: false, schema: { type: integer, minimum: 0, maximum: 5000, default: 100 }, description: 'Number of past lines to start with, unless a start time or an event ID is given.' }
    LogSince: { name: since, in: query, required: false, schema: { type: string, format: date-time }, description: Reads the lines written from this time on (RFC 3339). }
    LogLastEventID: { name: Last-Event-ID, in: header, required: false, schema: { type: string, format: date-time }, description: 'Continues after the event with this ID, whatever other starting point is given.' }

  schemas:
    BaseContainerConfig:
      type: object
      properties:
        args: { type: string, description: 'Command for the container, as one shell-style string.' }
        disk: { type: integer, minimum: 1, description: Size of the container's own disk in GB; a restart erases it. }
        env: { type: object, additionalProperties: { type: string }, description: 'Environment variables to set in the container, by name.' }
        image: { type: string, description: 'Container image to run, such as `ubuntu:24.04`.' }
        ports: { type: array, items: { type: string }, description: 'Container ports to open to the outside, each like `8888/http` or `22/tcp`.' }
    ContainerConfig:
      allOf:
        - $ref: '#/components/schemas/BaseContainerConfig'
        - type: object
          properties:
            registry: { type: [string, 'null'], description: ID of the registry credential that pulls a private image. }
    Mounts:
      type: object
      additionalProperties: false
      properties:
        persistent: { $ref: '#/components/schemas/PersistentMount', description: Disk on the host machine that survives restarts but not the Pod; only for GPU Pods that mount no volume. }
        network: { type: array, maxItems: 1, items: { $ref: '#/components/schemas/NetworkMount' }, description: "Network volumes to mount, all from the Pod's data center." }
    TemplateMounts:
      type: object
      additionalProperties: false
      properties:
        persistent: { $ref: '#/components/schemas/PersistentMount', description: Disk on the host machine that Pods made from the template keep across restarts. }
    PersistentMount:
      type: object
      required: [size, path]
      additionalProperties: false
      properties:
        size: { type: integer, minimum: 10, description: Size of the persistent disk in GB. }
        path: { type: string, description: Directory where the container sees the persistent disk. }
    NetworkMount:
      type: object
      required: [volumeId, path]
      additionalProperties: false
      properties:
        volumeId: { type: string, description: ID of the network volume. }
        path: { type: string, description: Directory where the container sees the volume. }
    GpuConfig:
      type: object
      required: [id]
      properties:
        id: { type: string, description: 'ID of the GPU type, such as `NVIDIA GeForce RTX 4090`.' }
        count: { type: integer, minimum: 1, default: 1, description: How many GPUs the Pod has. }
    CreateGpuConfig:
      allOf:
        - $ref: '#/components/schemas/GpuConfig'
        - type: object
          properties:
            allowedCudaVersions: { type: array, items: { type: string, pattern: '^\d+\.\d+$' }, description: 'Places the Pod only on a machine with one of these CUDA versions, such as `12.8`.' }
            minCudaVersion: { type: string, pattern: '^\d+\.\d+$', description: Places the Pod only on a machine with this CUDA version or a newer one. }
      unevaluatedProperties: false
    BaseCpuConfig:
      type: object
      required: [id, vcpuCount]
      properties:
        id: { type: string, minLength: 1, description: 'ID of the CPU flavor, such as `cpu3c`.' }
        vcpuCount: { type: integer, minimum: 2, description: "How many vCPUs to run on, a power of two within the flavor's range." }
    CreateCpuConfig: { allOf: [{ $ref: '#/components/schemas/BaseCpuConfig' }], unevaluatedProperties: false }
    CpuConfig:
      allOf:
        - $ref: '#/components/schemas/BaseCpuConfig'
        - type: object
          required: [memory]
          properties:
            memory: { type: integer, minimum: 1, description: 'RAM in GB, which follows from the flavor and the vCPU count.' }
    FlashBoot: { type: string, enum: ['OFF', FLASHBOOT, PRIORITY_FLASHBOOT] }
    EndpointType: { type: string, enum: [QUEUE, LOAD_BALANCER] }
    QueueBasedRequestUrls:
      type: object
      additionalProperties: false
      required: [run, runSync, status, stream, cancel, retry, purgeQueue, health]
      properties:
        run: { type: string, format: uri, description: URL that queues a job and answers at once. }
        runSync: { type: string, format: uri, description: URL that queues a job and waits for its result. }
        status: { type: string, format: uri, description: URL that reports a job's progress and result. }
        stream: { type: string, format: uri, description: URL that gives a job's output so far. }
        cancel: { type: string, format: uri, description: 'URL that cancels a job, waiting or running.' }
        retry: { type: string, format: uri, description: URL that runs an unsuccessful job again. }
        purgeQueue: { type: string, format: uri, description: URL that drops every job still waiting. }
        health: { type: string, format: uri, description: URL that reports the endpoint's health. }
    LoadBalancingRequestUrls:
      type: object
      additionalProperties: false
      required: [base, health]
      properties:
        base: { type: string, format: uri, description: URL under which the workers' own routes are served. }
        health: { type: string, format: uri, description: URL that reports the endpoint's health. }
    EndpointRequestUrls: { oneOf: [{ $ref: '#/components/schemas/QueueBasedRequestUrls' }, { $ref: '#/components/schemas/LoadBalancingRequestUrls' }] }
    BaseEndpointGpuConfig:
      type: object
      properties:
        pools: { type: array, minItems: 1, items: { type: string }, description: 'GPU pools that workers may run in, such as `ADA_24`.' }
        excludedTypes: { type: array, uniqueItems: true, items: { type: string, pattern: '^\s*[^-\s]' }, description: IDs of GPU types in those pools that workers must not use; at least one type must remain. }
        count: { type: integer, minimum: 1, default: 1, description: How many GPUs each worker has. }
    EndpointGpuConfig:
      allOf:
        - $ref: '#/components/schemas/BaseEndpointGpuConfig'
        - type: object
          required: [pools, allowedCudaVersions, minCudaVersion]
          properties:
            allowedCudaVersions: { type: array, items: { type: string }, description: 'Runs workers only on machines with one of these CUDA versions, such as `12.8`.' }
            minCudaVersion: { type: [string, 'null'], description: Runs workers only on machines with this CUDA version or a newer one. }
    CreateEndpointGpuConfig:
      allOf:
        - $ref: '#/components/schemas/BaseEndpointGpuConfig'
        - type: object
          required: [pools]
          properties:
            allowedCudaVersions: { type: array, items: { type: string, pattern: '^\d+\.\d+$' }, description: 'Runs workers only on machines with one of these CUDA versions, such as `12.8`.' }
            minCudaVersion: { type: string, pattern: '^\d+\.\d+$', description: Runs workers only on machines with this CUDA version or a newer one. }
      unevaluatedProperties: false
    UpdateEndpointGpuConfig:
      allOf:
        - $ref: '#/components/schemas/BaseEndpointGpuConfig'
        - type: object
          dependentRequired: { excludedTypes: [pools] }
          properties:
            allowedCudaVersions: { type: array, items: { type: string, pattern: '^\d+\.\d+$' }, description: 'Runs workers only on machines with one of these CUDA versions, such as `12.8`.' }
            minCudaVersion: { type: string, pattern: '^$|^\d+\.\d+$', description: Runs workers only on machines with this CUDA version or a newer one. }
      unevaluatedProperties: false
    EndpointWorkers:
      type: object
      additionalProperties: false
      properties:
        min: { type: integer, minimum: 0, description: 'Workers that stay up, and are billed, even with no requests.' }
        max: { type: integer, minimum: 0, description: Most workers that may run at once. }
        idleTimeout: { type: integer, minimum: 1, maximum: 3600, description: Seconds that a worker stays up without work; not for a queue endpoint that scales by request count. }
    QueueDelayScaling:
      type: object
      additionalProperties: false
      required: [type, queueDelay]
      properties:
        type: { type: string, enum: [QUEUE_DELAY], description: Signal that the endpoint scales by. }
        queueDelay: { type: number, format: float, minimum: 0.5, description: Seconds that a job may wait before another worker is added. }
    RequestCountScaling:
      type: object
      additionalProperties: false
      required: [type, requestCount]
      properties:
        type: { type: string, enum: [REQUEST_COUNT], description: Signal that the endpoint scales by. }
        requestCount: { type: integer, minimum: 1, description: Open requests per worker that the autoscaler aims for. }
    EndpointScaling: { oneOf: [{ $ref: '#/components/schemas/QueueDelayScaling' }, { $ref: '#/components/schemas/RequestCountScaling' }], discriminator: { propertyName: type, mapping: { QUEUE_DELAY: '#/components/schemas/QueueDelayScaling', REQUEST_COUNT: '#/components/schemas/RequestCountScaling' } } }
    Endpoint:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          required: [id, name, workers, scaling, dataCenterIds, networkVolumes, timeout, flashboot, createdAt]
          properties:
            id: { type: string, description: ID of the Serverless endpoint. }
            name: { type: string, description: Name of the Serverless endpoint. }
            type: { $ref: '#/components/schemas/EndpointType', description: 'How requests reach workers: through a job queue, or straight through a load balancer.' }
            requestUrls: { $ref: '#/components/schemas/EndpointRequestUrls', description: 'URLs for calling the endpoint, which depend on its type.' }
            gpu: { anyOf: [{ $ref: '#/components/schemas/EndpointGpuConfig' }, { type: 'null' }], description: GPUs that the workers of a GPU endpoint run on. }
            cpu: { type: array, minItems: 1, items: { $ref: '#/components/schemas/CpuConfig' }, description: CPU sizes that the workers of a CPU endpoint may run on. }
            workers: { allOf: [{ $ref: '#/components/schemas/EndpointWorkers' }], required: [min, max], description: Limits on the number of workers and how long they idle. }
            scaling: { $ref: '#/components/schemas/EndpointScaling', description: When the endpoint adds workers; a load-balancing endpoint scales only by request count. }
            dataCenterIds: { type: array, items: { type: string }, description: 'IDs of the data centers to run workers in; with none, Runpod chooses.' }
            networkVolumes: { type: array, items: { type: string }, description: 'IDs of the network volumes that workers mount, at most one per data center.' }
            timeout: { type: integer, description: Milliseconds that one request may run. }
            flashboot: { $ref: '#/components/schemas/FlashBoot', description: 'Whether, and with what priority, FlashBoot shortens cold starts.' }
            createdAt: { type: string, format: date-time, description: When the endpoint was created (RFC 3339). }
    ListEndpointsResponse:
      type: object
      required: [endpoints]
      properties:
        endpoints: { type: array, items: { $ref: '#/components/schemas/Endpoint' }, description: The Serverless endpoints. }
    WorkerStatus: { type: string, enum: [RUNNING, IDLE, INITIALIZING, THROTTLED, UNHEALTHY] }
    Worker:
      type: object
      required: [id, status, gpuCount, isStale]
      properties:
        id: { type: string, description: 'ID of the worker, which is also the ID of its Pod.' }
        status: { $ref: '#/components/schemas/WorkerStatus', description: What the worker is doing. }
        isStale: { type: boolean, description: Whether the worker has yet to move to the latest release. }
        version: { type: [integer, 'null'], description: 'Version of the release that the worker runs, if known.' }
        gpuCount: { type: integer, minimum: 0, description: How many GPUs the worker has. }
        image: { type: [string, 'null'], description: Image that the worker was started from. }
        uptimeSeconds: { type: [integer, 'null'], minimum: 0, description: 'Seconds since the worker came up, once it has.' }
        gpuTypeId: { type: [string, 'null'], description: "ID of the worker's GPU type, once it has a machine." }
        dataCenterId: { type: [string, 'null'], description: "ID of the worker's data center, once it has a machine." }
        startedAt: { type: [string, 'null'], format: date-time, description: "Time of the worker's latest start, if any (RFC 3339)." }
    WorkerSummary:
      type: object
      required: [running, idle, initializing, throttled, unhealthy, total]
      properties:
        running: { type: integer, minimum: 0, description: How many workers are busy with a job. }
        idle: { type: integer, minimum: 0, description: How many workers are waiting for a job. }
        initializing: { type: integer, minimum: 0, description: How many workers are still booting. }
        throttled: { type: integer, minimum: 0, description: How many workers are held back by a lack of free hardware. }
        unhealthy: { type: integer, minimum: 0, description: How many workers are in a failed state. }
        total: { type: integer, minimum: 0, description: How many workers there are in all. }
    ListEndpointWorkersResponse:
      type: object
      required: [workers, summary]
      properties:
        workers: { type: array, items: { $ref: '#/components/schemas/Worker' }, description: The active workers. }
        summary: { $ref: '#/components/schemas/WorkerSummary', description: Worker counts by status. }
        endpointVersion: { type: [integer, 'null'], description: "Version of the endpoint's latest release, if known." }
    ReleaseSource: { type: string, enum: [GIT_BUILD, MANUAL] }
    ReleaseDiffEntry:
      type: object
      required: [field, old, new]
      properties:
        field: { type: string, description: Runpod's name for the setting that changed. }
        old: { description: 'The setting before the release, as JSON; null if it was unset.' }
        new: { description: 'The setting after the release, as JSON; null if it became unset.' }
    Release:
      type: object
      required: [id, source, createdAt, workerCount, diff]
      properties:
        id: { type: string, description: ID of the release. }
        version: { type: [integer, 'null'], description: Version number of the release. }
        source: { $ref: '#/components/schemas/ReleaseSource', description: What caused the release. }
        buildId: { type: [string, 'null'], description: 'ID of the build behind the release, if it came from a Git repository.' }
        createdByUserId: { type: [string, 'null'], description: ID of the release's author. }
        workerCount: { type: integer, minimum: 0, description: How many workers are on this release now. }
        createdAt: { type: string, format: date-time, description: When the release was made (RFC 3339). }
        diff: { type: array, items: { $ref: '#/components/schemas/ReleaseDiffEntry' }, description: Settings that differ from the release before. }
    RolloutSummary:
      type: object
      required: [inProgress, workersOnLatest, workersTotal, percentOnLatest]
      properties:
        inProgress: { type: boolean, description: Whether some workers have yet to move to the latest release. }
        workersOnLatest: { type: integer, minimum: 0, description: How many workers are on the latest release. }
        workersTotal: { type: integer, minimum: 0, description: How many workers there are in all. }
        percentOnLatest: { type: integer, minimum: 0, maximum: 100, description: 'Share of workers on the latest release, in percent.' }
    ListEndpointReleasesResponse:
      type: object
      required: [rollout, releases]
      properties:
        endpointVersion: { type: [integer, 'null'], description: "Version of the endpoint's latest release, if known." }
        rollout: { $ref: '#/components/schemas/RolloutSummary', description: How far the latest release has spread among the workers. }
        releases: { type: array, items: { $ref: '#/components/schemas/Release' }, description: 'The releases, from latest to earliest.' }
    CreateEndpointRequest:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - { if: { not: { required: [templateId] } }, then: { required: [image] } }
        - type: object
          required: [name, type, scaling]
          properties:
            gpu: { $ref: '#/components/schemas/CreateEndpointGpuConfig', description: GPUs that the workers of a GPU endpoint run on. }
            name: { type: string, minLength: 1, description: Name of the Serverless endpoint. }
            scaling: { $ref: '#/components/schemas/EndpointScaling', description: When the endpoint adds workers; a load-balancing endpoint scales only by request count. }
            type: { allOf: [{ $ref: '#/components/schemas/EndpointType' }], description: 'How requests reach workers: through a job queue, or straight through a load balancer.' }
            cpu: { type: array, minItems: 1, uniqueItems: true, items: { $ref: '#/components/schemas/CreateCpuConfig' }, description: CPU sizes that the workers of a CPU endpoint may run on. }
            dataCenterIds: { type: array, items: { type: string }, description: 'IDs of the data centers to run workers in; with none, Runpod chooses.' }
            flashboot: { allOf: [{ $ref: '#/components/schemas/FlashBoot' }], default: 'OFF', description: 'Whether, and with what priority, FlashBoot shortens cold starts.' }
            networkVolumes: { type: array, items: { type: string }, description: 'IDs of the network volumes that workers mount, at most one per data center.' }
            templateId: { type: string, minLength: 1, description: ID of a Serverless template to copy container settings from; later edits to the template do not follow. }
            timeout: { type: integer, default: 300000, description: Milliseconds that one request may run. }
            workers:
              allOf: [{ $ref: '#/components/schemas/EndpointWorkers' }]
              properties:
                min: { type: integer, default: 0, description: 'Workers that stay up, and are billed, even with no requests.' }
                max: { type: integer, default: 3, description: Most workers that may run at once. }
                idleTimeout: { type: integer, default: 10, description: Seconds that a worker stays up without work; not for a queue endpoint that scales by request count. }
              description: Limits on the number of workers and how long they idle.
      unevaluatedProperties: false
      if: { required: [type], properties: { type: { const: LOAD_BALANCER } } }
      then: { properties: { scaling: { $ref: '#/components/schemas/RequestCountScaling' } } }
    UpdateEndpointRequest:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          properties:
            cpu: { type: array, minItems: 1, uniqueItems: true, items: { $ref: '#/components/schemas/CreateCpuConfig' }, description: CPU sizes that the workers of a CPU endpoint may run on. }
            dataCenterIds: { type: array, items: { type: string }, description: 'IDs of the data centers to run workers in; with none, Runpod chooses.' }
            flashboot: { $ref: '#/components/schemas/FlashBoot', description: 'Whether, and with what priority, FlashBoot shortens cold starts.' }
            gpu: { $ref: '#/components/schemas/UpdateEndpointGpuConfig', description: GPUs that the workers of a GPU endpoint run on. }
            name: { type: string, minLength: 1, description: Name of the Serverless endpoint. }
            networkVolumes: { type: array, items: { type: string }, description: 'IDs of the network volumes that workers mount, at most one per data center.' }
            scaling: { $ref: '#/components/schemas/EndpointScaling', description: When the endpoint adds workers; a load-balancing endpoint scales only by request count. }
            templateId: { type: string, description: ID of a Serverless template to copy container settings from; later edits to the template do not follow. }
            timeout: { type: integer, description: Milliseconds that one request may run. }
            workers: { $ref: '#/components/schemas/EndpointWorkers', description: Limits on the number of workers and how long they idle. }
      unevaluatedProperties: false
    Utilization:
      type: object
      properties:
        util: { type: integer, description: 'Share in use, in percent.' }
    PodGpuUtilization:
      type: object
      properties:
        util: { type: integer, description: 'Load on the GPU, in percent.' }
        memoryUtil: { type: integer, description: "Share of the GPU's memory in use, in percent." }
    PodRuntimePort:
      type: object
      properties:
        private: { type: integer, description: Port number inside the container. }
        public: { type: [integer, 'null'], description: 'Port number to connect to from outside, if there is one.' }
        type: { type: string, description: 'Protocol of the port, such as `http` or `tcp`.' }
        ip: { type: [string, 'null'], description: 'IP address to connect to, if there is one.' }
    PodRuntime:
      type: object
      properties:
        uptime: { type: integer, description: 'How long the container has been up, in seconds.' }
        gpus: { type: array, items: { $ref: '#/components/schemas/PodGpuUtilization' }, description: Load on each GPU. }
        cpu: { $ref: '#/components/schemas/Utilization', description: Load on the CPUs. }
        memory: { $ref: '#/components/schemas/Utilization', description: Use of RAM. }
        ports: { type: array, items: { $ref: '#/components/schemas/PodRuntimePort' }, description: Where each open port can be reached. }
    PodStatus: { type: string, enum: [PROVISIONING, STARTING, RUNNING, EXITED, ERROR, TERMINATED] }
    PodAction: { type: string, enum: [start, stop, restart, terminate] }
    LogSource: { type: string, enum: [container, system] }
    Cloud: { type: string, enum: [SECURE, COMMUNITY] }
    TemplateCategory: { type: string, enum: [CPU, NVIDIA, AMD] }
    PodGlobalNetworking:
      type: object
      required: [enabled]
      properties:
        enabled: { type: boolean, description: Whether the Pod has an address on the account's private network. }
        ip: { type: string, description: IP address of the Pod on the private network. }
        internalDns: { type: string, description: Host name of the Pod on the private network. }
    PodSshEndpoint:
      type: object
      required: [host, port, username, command]
      properties:
        host: { type: string, description: Address of the SSH server. }
        port: { type: integer, description: Port of the SSH server. }
        username: { type: string, description: Name to log in with. }
        command: { type: string, description: Shell command that opens the connection. }
    PodSsh:
      type: object
      required: [proxy, direct]
      properties:
        proxy: { anyOf: [{ $ref: '#/components/schemas/PodSshEndpoint' }, { type: 'null' }], description: 'Shell-only access relayed by Runpod, which needs no open port.' }
        direct: { anyOf: [{ $ref: '#/components/schemas/PodSshEndpoint' }, { type: 'null' }], description: 'Full SSH access, for a running Pod that opens `22/tcp`.' }
    SshKeys:
      type: object
      required: [keys]
      properties:
        keys: { type: array, items: { type: string }, description: 'Every SSH public key of the account, each as a line of an `authorized_keys` file.' }
    UpdateSshKeysRequest:
      type: object
      additionalProperties: false
      required: [keys]
      properties:
        keys: { type: array, items: { type: string, pattern: '^(ssh|ecdsa|sk)-[^\s]+ [^\s]+([ \t][^\n\r]*)?$' }, description: 'Every SSH public key of the account, each as a line of an `authorized_keys` file.' }
    Pod:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          required: [id, name, status, actions, image, args, disk, mounts, ports, env, registry, cloud, dataCenterId, cudaVersion, ssh, template, cost, locked, runtime, createdAt, startedAt, globalNetworking]
          properties:
            id: { type: string, description: ID of the Pod. }
            name: { type: string, description: 'Name of the Pod, which need not be unique.' }
            status: { $ref: '#/components/schemas/PodStatus', description: Where the Pod is in its life cycle. }
            actions: { type: array, items: { $ref: '#/components/schemas/PodAction' }, description: Actions that the Pod accepts right now. }
            mounts: { $ref: '#/components/schemas/Mounts', description: Storage that the Pod mounts besides its container disk. }
            gpu: { allOf: [{ $ref: '#/components/schemas/GpuConfig' }], description: GPUs of a GPU Pod. }
            cpu: { allOf: [{ $ref: '#/components/schemas/CpuConfig' }], description: CPUs of a CPU Pod. }
            cloud: { $ref: '#/components/schemas/Cloud', description: Whether the Pod runs in Runpod's own data centers or on a community host. }
            dataCenterId: { type: [string, 'null'], description: 'ID of the data center that the Pod was placed in, if known.' }
            cudaVersion: { type: [string, 'null'], description: "CUDA version of the Pod's machine, if known." }
            ssh: { allOf: [{ $ref: '#/components/schemas/PodSsh' }], description: Ways to reach the Pod over SSH. }
            cluster: { allOf: [{ $ref: '#/components/schemas/PodCluster' }], description: "The Pod's place in its cluster, if it belongs to one." }
            template: { type: [string, 'null'], description: 'ID of the template that the Pod is linked to, if any.' }
            cost: { type: number, format: float, description: "Price of the Pod's compute, in USD per hour." }
            locked: { type: boolean, description: Whether the Pod is protected from being stopped or reset. }
            globalNetworking: { $ref: '#/components/schemas/PodGlobalNetworking', description: The Pod's presence on the private network that spans the account's data centers. }
            runtime: { anyOf: [{ $ref: '#/components/schemas/PodRuntime' }, { type: 'null' }], description: 'Live figures and port mappings, while the container is up.' }
            createdAt: { type: string, format: date-time, description: When the Pod was created (RFC 3339). }
            startedAt: { type: [string, 'null'], format: date-time, description: "Time of the Pod's latest start, if any (RFC 3339)." }
    CreatePodRequest:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          required: [name]
          properties:
            name: { type: string, minLength: 1, description: 'Name of the Pod, which need not be unique.' }
            cloud: { allOf: [{ $ref: '#/components/schemas/Cloud' }], default: SECURE, description: Whether the Pod runs in Runpod's own data centers or on a community host. }
            cpu: { $ref: '#/components/schemas/CreateCpuConfig', description: CPUs of a CPU Pod. }
            dataCenterIds: { type: array, items: { type: string }, description: 'IDs of the data centers to place the Pod in; with none, Runpod chooses.' }
            globalNetworking: { type: boolean, default: false, description: Whether the Pod joins the private network that spans the account's data centers; needs an NVIDIA GPU. }
            gpu: { $ref: '#/components/schemas/CreateGpuConfig', description: GPUs of a GPU Pod. }
            mounts: { $ref: '#/components/schemas/Mounts', description: Storage that the Pod mounts besides its container disk. }
            startJupyter: { type: boolean, default: false, description: 'Whether to ask the image to run JupyterLab, with a generated password unless you set `JUPYTER_PASSWORD`.' }
            startSsh: { type: boolean, default: false, description: "Whether to ask the image to run an SSH server, with the account's keys unless you set `PUBLIC_KEY`." }
            templateId: { type: string, minLength: 1, description: ID of a template to copy container settings from; later edits to the template do not follow. }
      unevaluatedProperties: false
      if: { not: { required: [templateId] } }
      then: { required: [image] }
    UpdatePodRequest:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          properties:
            globalNetworking: { type: boolean, description: "Whether the Pod joins the private network that spans the account's data centers, from its next start." }
            locked: { type: boolean, description: Whether the Pod is protected from being stopped or reset. }
            mounts: { $ref: '#/components/schemas/Mounts', description: Storage that the Pod mounts besides its container disk. }
            name: { type: string, minLength: 1, description: 'Name of the Pod, which need not be unique.' }
            templateId: { type: string, description: ID of a template to copy container settings from; later edits to the template do not follow. }
      unevaluatedProperties: false
    PodActionRequest:
      type: object
      additionalProperties: false
      required: [action]
      properties:
        action: { $ref: '#/components/schemas/PodAction', description: What to do to the Pod. }
    ListPodsResponse:
      type: object
      required: [pods]
      properties:
        pods: { type: array, items: { $ref: '#/components/schemas/Pod' }, description: The Pods. }
    ClusterType: { type: string, enum: [APPLICATION, TRAINING, SLURM, RAY] }
    ClusterCompute:
      type: object
      additionalProperties: false
      required: [gpuTypeId, gpuCountPerPod, podCount]
      properties:
        gpuTypeId: { type: string, minLength: 1, description: 'ID of the GPU type that all nodes use, such as `NVIDIA H100 80GB HBM3`.' }
        gpuCountPerPod: { type: integer, minimum: 1, description: How many GPUs each node has. }
        podCount: { type: integer, minimum: 2, maximum: 250, description: 'How many nodes the cluster has, each of them a Pod.' }
    PodClusterRole: { type: string, enum: [SLURM_CONTROLLER, SLURM_COMPUTE, RAY_HEAD, RAY_WORKER] }
    PodCluster:
      type: object
      additionalProperties: false
      required: [id, rank]
      properties:
        id: { type: string, description: ID of the cluster. }
        rank: { type: [integer, 'null'], description: 'Position of the Pod among the nodes, counted from 0 for the primary, once assigned.' }
        role: { allOf: [{ $ref: '#/components/schemas/PodClusterRole' }], description: Job of the Pod in a Slurm or Ray cluster. }
        ip: { type: string, description: 'IP address of the Pod within the cluster, once assigned.' }
    ClusterNetwork:
      type: object
      additionalProperties: false
      required: [cidr]
      properties:
        cidr: { type: string, description: 'Address range of the nodes, in CIDR notation.' }
        vxlanId: { type: integer, description: 'ID of the VXLAN that links the nodes, once assigned.' }
        vxlanPort: { type: integer, description: 'UDP port of that VXLAN, once assigned.' }
    ClusterPrimary:
      type: object
      additionalProperties: false
      required: [podId, status]
      properties:
        podId: { type: string, description: ID of the primary node's Pod. }
        status: { $ref: '#/components/schemas/PodStatus', description: Where the primary node is in its life cycle. }
        sshEndpoint: { type: string, description: 'Where to reach the primary node over SSH, as `host:port`, while it runs with `22/tcp` open.' }
    ClusterPodsSummary:
      type: object
      additionalProperties: false
      required: [total, byStatus]
      properties:
        total: { type: integer, description: How many Pods the cluster has now. }
        byStatus: { type: object, additionalProperties: { type: integer }, description: How many Pods are in each status that occurs. }
    Cluster:
      type: object
      required: [id, name, type, compute, pods, createdAt]
      properties:
        id: { type: string, description: ID of the cluster. }
        name: { type: string, description: Name of the cluster. }
        type: { $ref: '#/components/schemas/ClusterType', description: Kind of workload that the nodes are set up for. }
        compute: { $ref: '#/components/schemas/ClusterCompute', description: Number of nodes and the GPUs of each. }
        template: { type: string, description: 'ID of the template that the nodes were made from, if any.' }
        dataCenterId: { type: string, description: 'ID of the data center that holds all nodes, once they are placed.' }
        pods: { $ref: '#/components/schemas/ClusterPodsSummary', description: Counts of the cluster's Pods. }
        network: { allOf: [{ $ref: '#/components/schemas/ClusterNetwork' }], description: 'Private network between the nodes, once it is set up.' }
        primary: { allOf: [{ $ref: '#/components/schemas/ClusterPrimary' }], description: 'Node that leads the cluster, once it is placed.' }
        createdAt: { type: string, format: date-time, description: When the cluster was created (RFC 3339). }
    CreateClusterRequest:
      allOf:
        - $ref: '#/components/schemas/BaseContainerConfig'
        - type: object
          required: [name, type, compute]
          properties:
            compute: { $ref: '#/components/schemas/ClusterCompute', description: Number of nodes and the GPUs of each. }
            name: { type: string, minLength: 1, description: Name of the cluster. }
            type: { $ref: '#/components/schemas/ClusterType', description: Kind of workload that the nodes are set up for. }
            dataCenterIds: { type: array, items: { type: string }, description: "IDs of the data centers to pick the cluster's one location from; with none, Runpod chooses." }
            mounts: { $ref: '#/components/schemas/Mounts', description: Storage that each node mounts besides its container disk. }
            startJupyter: { type: boolean, default: false, description: Whether to ask the image to run JupyterLab on each node. }
            startSsh: { type: boolean, default: false, description: "Whether to ask the image to run an SSH server on each node, with the account's keys." }
      unevaluatedProperties: false
    UpdateClusterRequest:
      type: object
      additionalProperties: false
      minProperties: 1
      properties:
        name: { type: string, minLength: 1, description: Name of the cluster. }
    ListClustersResponse:
      type: object
      required: [clusters]
      properties:
        clusters: { type: array, items: { $ref: '#/components/schemas/Cluster' }, description: The clusters. }
    Template:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          required: [id, name, image, args, disk, mounts, ports, env, registry, serverless, public, category, startSsh, startJupyter, allowedCudaVersions]
          properties:
            id: { type: string, description: ID of the template. }
            name: { type: string, description: Name of the template. }
            mounts: { $ref: '#/components/schemas/TemplateMounts', description: Storage that Pods made from the template get besides their container disk. }
            serverless: { type: boolean, description: Whether the template is meant for Serverless endpoints instead of Pods. }
            public: { type: boolean, description: Whether anyone on Runpod can see and use the template. }
            category: { $ref: '#/components/schemas/TemplateCategory', description: Kind of hardware that the template is meant for. }
            startSsh: { type: boolean, description: Whether Pods made from the template ask the image to run an SSH server. }
            startJupyter: { type: boolean, description: Whether Pods made from the template ask the image to run JupyterLab. }
            allowedCudaVersions: { type: array, items: { type: string }, description: 'CUDA versions that the image works with, such as `12.8`; with none, any will do.' }
    CreateTemplateRequest:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          required: [name, image]
          properties:
            name: { type: string, minLength: 1, description: Name of the template. }
            allowedCudaVersions: { type: array, items: { type: string, pattern: '^\d+\.\d+$' }, description: 'CUDA versions that the image works with, such as `12.8`; with none, any will do.' }
            category: { allOf: [{ $ref: '#/components/schemas/TemplateCategory' }], default: NVIDIA, description: Kind of hardware that the template is meant for. }
            mounts: { $ref: '#/components/schemas/TemplateMounts', description: Storage that Pods made from the template get besides their container disk. }
            public: { type: boolean, default: false, description: Whether anyone on Runpod can see and use the template. }
            serverless: { type: boolean, default: false, description: Whether the template is meant for Serverless endpoints instead of Pods. }
            startJupyter: { type: boolean, default: true, description: Whether Pods made from the template ask the image to run JupyterLab. }
            startSsh: { type: boolean, default: true, description: Whether Pods made from the template ask the image to run an SSH server. }
      unevaluatedProperties: false
    UpdateTemplateRequest:
      allOf:
        - $ref: '#/components/schemas/ContainerConfig'
        - type: object
          properties:
            allowedCudaVersions: { type: array, items: { type: string, pattern: '^\d+\.\d+$' }, description: 'CUDA versions that the image works with, such as `12.8`; with none, any will do.' }
            category: { $ref: '#/components/schemas/TemplateCategory', description: Kind of hardware that the template is meant for. }
            mounts: { $ref: '#/components/schemas/TemplateMounts', description: Storage that Pods made from the template get besides their container disk. }
            name: { type: string, minLength: 1, description: Name of the template. }
            public: { type: boolean, description: Whether anyone on Runpod can see and use the template. }
            serverless: { type: boolean, description: Whether the template is meant for Serverless endpoints instead of Pods. }
            startJupyter: { type: boolean, description: Whether Pods made from the template ask the image to run JupyterLab. }
            startSsh: { type: boolean, description: Whether Pods made from the template ask the image to run an SSH server. }
      unevaluatedProperties: false
    ListTemplatesResponse:
      type: object
      required: [templates]
      properties:
        templates: { type: array, items: { $ref: '#/components/schemas/Template' }, description: The templates. }
    NetworkVolume:
      type: object
      required: [id, name, size, dataCenter, type]
      properties:
        id: { type: string, description: ID of the network volume. }
        name: { type: string, description: 'Name of the network volume, which need not be unique.' }
        size: { type: integer, minimum: 10, maximum: 4096, description: 'Capacity in GB, which can grow but never shrink.' }
        dataCenter: { type: string, description: 'ID of the data center that holds the volume, such as `EU-RO-1`.' }
        type: { allOf: [{ $ref: '#/components/schemas/VolumeType' }], description: Storage tier of the volume. }
    CreateNetworkVolumeRequest:
      type: object
      additionalProperties: false
      required: [name, size, dataCenter]
      properties:
        dataCenter: { type: string, minLength: 1, description: 'ID of the data center that holds the volume, such as `EU-RO-1`.' }
        name: { type: string, minLength: 1, description: 'Name of the network volume, which need not be unique.' }
        size: { type: integer, minimum: 10, maximum: 4096, description: 'Capacity in GB, which can grow but never shrink.' }
        type: { allOf: [{ $ref: '#/components/schemas/VolumeType' }], description: "Storage tier of the volume; left out, it is the data center's main one." }
    UpdateNetworkVolumeRequest:
      type: object
      additionalProperties: false
      minProperties: 1
      properties:
        name: { type: string, minLength: 1, description: 'Name of the network volume, which need not be unique.' }
        size: { type: integer, minimum: 10, maximum: 4096, description: 'Capacity in GB, which can grow but never shrink.' }
    ListNetworkVolumesResponse:
      type: object
      required: [networkVolumes]
      properties:
        networkVolumes: { type: array, items: { $ref: '#/components/schemas/NetworkVolume' }, description: The network volumes. }
    Registry:
      type: object
      required: [id, name]
      properties:
        id: { type: string, description: ID of the registry credential. }
        name: { type: string, description: Name of the registry credential. }
    CreateRegistryRequest:
      type: object
      additionalProperties: false
      required: [name, username, password]
      properties:
        name: { type: string, minLength: 1, description: Name of the registry credential. }
        password: { type: string, minLength: 1, description: 'Password or access token for the registry, which Runpod never shows again.' }
        username: { type: string, minLength: 1, description: 'User to log in to the registry as, which Runpod never shows again.' }
    ListRegistriesResponse:
      type: object
      required: [registries]
      properties:
        registries: { type: array, items: { $ref: '#/components/schemas/Registry' }, description: The registry credentials. }
    EcrDelegation:
      type: object
      required: [id, delegatorUserId, awsUser, repository, tag, awsRegion, createdAt]
      properties:
        id: { type: string, description: ID of the delegation. }
        name: { type: [string, 'null'], description: Label for the delegation. }
        delegatorUserId: { type: string, description: ID of the Runpod user who granted it. }
        awsUser: { type: string, description: AWS identity that the delegation is for. }
        repository: { type: string, description: Name of the repository in Amazon ECR. }
        tag: { type: string, description: Tag of the image in that repository. }
        awsRegion: { type: string, description: Region of AWS that hosts the repository. }
        dockerRegistryUri: { type: string, description: 'Address of the registry, as Docker takes it.' }
        createdAt: { type: string, format: date-time, description: When the delegation was granted (RFC 3339). }
    CreateDelegationRequest:
      type: object
      additionalProperties: false
      required: [resource]
      properties:
        resource: { type: string, description: ARN of the Amazon ECR repository that Runpod may pull from. }
        name: { type: [string, 'null'], description: Label for the delegation. }
    ListDelegationsResponse:
      type: object
      required: [delegations]
      properties:
        delegations: { type: array, items: { $ref: '#/components/schemas/EcrDelegation' }, description: The delegations. }
    GpuManufacturer: { type: string, enum: [NVIDIA, AMD, UNKNOWN] }
    GpuType:
      type: object
      required: [id, name, pool, manufacturer, memory, secure, community, price, maxCount]
      properties:
        id: { type: string, description: 'ID of the GPU type, as Pods and clusters take it.' }
        name: { type: string, description: Short name of the GPU type. }
        pool: { type: [string, 'null'], description: 'Pool that Serverless endpoints pick this GPU type by, if it is in one.' }
        manufacturer: { $ref: '#/components/schemas/GpuManufacturer', description: Maker of the GPU. }
        memory: { type: integer, description: 'Memory of one GPU, in GB.' }
        secure: { type: boolean, description: Whether Secure Cloud offers the GPU type. }
        community: { type: boolean, description: Whether Community Cloud offers the GPU type. }
        price:
          type: object
          required: [secure, community]
          properties:
            secure: { type: number, format: float, description: 'Price of one GPU in Secure Cloud, in USD per hour.' }
            community: { type: number, format: float, description: 'Price of one GPU in Community Cloud, in USD per hour.' }
            serverless: { type: number, format: float, description: 'Price of one GPU on a Serverless worker, in USD per hour.' }
          description: Prices of one GPU; a price does not mean that the type is on offer.
        maxCount:
          type: object
          required: [secure, community]
          properties:
            secure: { type: integer, description: Most GPUs for one Pod in Secure Cloud. }
            community: { type: integer, description: Most GPUs for one Pod in Community Cloud. }
          description: Most GPUs of this type that one Pod can have.
        availability: { $ref: '#/components/schemas/AvailabilityLevel', description: 'Stock across data centers, if availability was asked for.' }
        dataCenters: { type: array, items: { $ref: '#/components/schemas/DataCenterAvailability' }, description: 'Stock in each data center, if availability was asked for.' }
        cudaVersions: { type: array, items: { $ref: '#/components/schemas/CudaVersionAvailability' }, description: 'Stock by CUDA version, if availability was asked for.' }
    AvailabilityLevel: { type: string, enum: [NONE, LOW, MEDIUM, HIGH] }
    Product: { type: string, enum: [POD, CLUSTER, SERVERLESS] }
    CpuProduct: { type: string, enum: [POD, SERVERLESS] }
    CatalogInclude: { type: string, enum: [AVAILABILITY] }
    DataCenterInclude: { type: string, enum: [GPU_AVAILABILITY, CPU_AVAILABILITY] }
    GpuCloudFilter: { type: string, enum: [SECURE, COMMUNITY] }
    VolumeType: { type: string, enum: [STANDARD, HIGH_PERFORMANCE] }
    CatalogResourceAvailability:
      type: object
      required: [id, name, availability]
      properties:
        id: { type: string, description: ID of the GPU type or CPU flavor. }
        name: { type: string, description: Name of the GPU type or CPU flavor. }
        availability: { $ref: '#/components/schemas/AvailabilityLevel', description: How much of it the data center has free. }
    DataCenterAvailability:
      type: object
      required: [id, name, availability]
      properties:
        id: { type: string, description: ID of the data center. }
        name: { type: string, description: Name of the data center. }
        availability: { $ref: '#/components/schemas/AvailabilityLevel', description: How much the data center has free. }
    CudaVersionAvailability:
      type: object
      required: [version, available]
      properties:
        version: { type: string, pattern: '^\d+\.\d+$', description: 'A CUDA version, such as `12.8`.' }
        available: { type: boolean, description: Whether a machine with that version can be rented now. }
    ListGpuTypesResponse:
      type: object
      required: [gpus]
      properties:
        gpus: { type: array, items: { $ref: '#/components/schemas/GpuType' }, description: The GPU types. }
    CpuType:
      type: object
      required: [id, name, group, vcpu, ramGbPerVcpu, price]
      properties:
        id: { type: string, description: 'ID of the CPU flavor, as Pods and Serverless endpoints take it.' }
        name: { type: string, description: Name of the CPU flavor. }
        group: { type: string, description: Hardware generation of the flavor. }
        vcpu:
          type: object
          required: [min, max]
          properties:
            min: { type: integer, description: Fewest vCPUs that can be rented. }
            max: { type: integer, description: Most vCPUs that can be rented. }
          description: Range of vCPU counts on offer.
        ramGbPerVcpu: { type: number, format: float, description: 'RAM that comes with each vCPU, in GB.' }
        price:
          type: object
          required: [securePerVcpu, serverlessPerVcpu]
          properties:
            securePerVcpu: { type: number, format: float, description: 'Price of one vCPU on a Secure Cloud Pod, in USD per hour.' }
            serverlessPerVcpu: { type: number, format: float, description: 'Price of one vCPU on a Serverless worker, in USD per hour.' }
          description: Prices of one vCPU.
        availability: { $ref: '#/components/schemas/AvailabilityLevel', description: 'Stock across data centers, if availability was asked for.' }
        dataCenters: { type: array, items: { $ref: '#/components/schemas/DataCenterAvailability' }, description: 'Stock in each data center, if availability was asked for.' }
    ListCpuTypesResponse:
      type: object
      required: [cpus]
      properties:
        cpus: { type: array, items: { $ref: '#/components/schemas/CpuType' }, description: The CPU flavors. }
    DataCenter:
      type: object
      required: [id, name, region, networkVolumeTypes, compliance, globalNetwork]
      properties:
        id: { type: string, description: 'ID of the data center, such as `EU-RO-1`.' }
        name: { type: string, description: Name of the data center. }
        region: { $ref: '#/components/schemas/DataCenterRegion', description: Part of the world that the data center is in. }
        globalNetwork: { type: boolean, description: Whether Pods here can use global networking. }
        networkVolumeTypes: { type: array, items: { $ref: '#/components/schemas/VolumeType' }, description: 'Storage tiers on offer for network volumes, if any.' }
        compliance: { type: array, items: { $ref: '#/components/schemas/Compliance' }, description: Standards that the data center meets. }
        gpuAvailability: { type: array, items: { $ref: '#/components/schemas/CatalogResourceAvailability' }, description: 'Stock by GPU type, if it was asked for.' }
        cpuAvailability: { type: array, items: { $ref: '#/components/schemas/CatalogResourceAvailability' }, description: 'Stock by CPU flavor, if it was asked for.' }
    DataCenterRegion: { type: string, enum: [NORTH_AMERICA, SOUTH_AMERICA, EUROPE, ASIA, MIDDLE_EAST, AFRICA, OCEANIA, ANTARCTICA, UNKNOWN] }
    Compliance: { type: string, enum: [GDPR, ISO_IEC_27001, ISO_14001, PCI_DSS, HITRUST, SOC_1_TYPE_2, SOC_2_TYPE_2, SOC_3_TYPE_2, ITAR, FISMA_HIGH, HIPAA, RENEWABLE] }
    ListDataCentersResponse:
      type: object
      required: [dataCenters]
      properties:
        dataCenters: { type: array, items: { $ref: '#/components/schemas/DataCenter' }, description: The data centers. }
    BillingTimeRange:
      type: object
      required: [startTime, endTime]
      properties:
        startTime: { type: string, format: date-time, description: When the period begins (RFC 3339). }
        endTime: { type: string, format: date-time, description: 'When the period ends (RFC 3339, exclusive).' }
    BillingBucketSize: { type: string, enum: [hour, day, week, month, year], default: day }
    BillingAmounts:
      type: object
      required: [totalAmount, podGpuAmount, podCpuAmount, podDiskAmount, serverlessGpuAmount, serverlessCpuAmount, serverlessDiskAmount, serverlessFeeAmount, storageStandardAmount, storageHighPerformanceAmount, endpointAmount, clusterGpuAmount, clusterDiskAmount, clusterNetworkingAmount]
      properties:
        totalAmount: { type: number, format: double, description: 'All charges together, in USD.' }
        podGpuAmount: { type: number, format: double, description: 'Charges for GPU Pods, in USD.' }
        podCpuAmount: { type: number, format: double, description: 'Charges for CPU Pods, in USD.' }
        podDiskAmount: { type: number, format: double, description: 'Charges for the disks of Pods, in USD.' }
        serverlessGpuAmount: { type: number, format: double, description: 'Charges for GPU workers, in USD.' }
        serverlessCpuAmount: { type: number, format: double, description: 'Charges for CPU workers, in USD.' }
        serverlessDiskAmount: { type: number, format: double, description: 'Charges for the disks of workers, in USD.' }
        serverlessFeeAmount: { type: number, format: double, description: 'Fees for Serverless, in USD.' }
        storageStandardAmount: { type: number, format: double, description: 'Charges for network volumes in the standard tier, in USD.' }
        storageHighPerformanceAmount: { type: number, format: double, description: 'Charges for network volumes in the high-performance tier, in USD.' }
        endpointAmount: { type: number, format: double, description: "Charges for calls to Runpod's public model endpoints, in USD." }
        clusterGpuAmount: { type: number, format: double, description: 'Charges for the GPUs of clusters, in USD.' }
        clusterDiskAmount: { type: number, format: double, description: 'Charges for the disks of clusters, in USD.' }
        clusterNetworkingAmount: { type: number, format: double, description: 'Charges for the networks of clusters, in USD.' }
    BillingRecord: { allOf: [{ $ref: '#/components/schemas/BillingTimeRange' }, { $ref: '#/components/schemas/BillingAmounts' }] }
    PodBillingAmounts:
      type: object
      required: [totalAmount, gpuAmount, cpuAmount, diskAmount]
      properties:
        totalAmount: { type: number, format: double, description: 'All charges together, in USD.' }
        gpuAmount: { type: number, format: double, description: 'Charges for GPU time, in USD.' }
        cpuAmount: { type: number, format: double, description: 'Charges for CPU time, in USD.' }
        diskAmount: { type: number, format: double, description: 'Charges for disks, in USD.' }
    PodBillingRecord:
      allOf:
        - $ref: '#/components/schemas/BillingTimeRange'
        - $ref: '#/components/schemas/PodBillingAmounts'
        - type: object
          required: [podId]
          properties:
            podId: { type: string, description: ID of the Pod that was charged for. }
    ServerlessBillingAmounts:
      type: object
      required: [totalAmount, gpuAmount, cpuAmount, diskAmount, feeAmount]
      properties:
        totalAmount: { type: number, format: double, description: 'All charges together, in USD.' }
        gpuAmount: { type: number, format: double, description: 'Charges for GPU time, in USD.' }
        cpuAmount: { type: number, format: double, description: 'Charges for CPU time, in USD.' }
        diskAmount: { type: number, format: double, description: 'Charges for disks, in USD.' }
        feeAmount: { type: number, format: double, description: 'Fees for Serverless, in USD.' }
    ServerlessBillingRecord:
      allOf:
        - $ref: '#/components/schemas/BillingTimeRange'
        - $ref: '#/components/schemas/ServerlessBillingAmounts'
        - type: object
          required: [serverlessId]
          properties:
            serverlessId: { type: string, description: ID of the Serverless endpoint that was charged for. }
    EndpointBillingAmounts:
      type: object
      required: [totalAmount]
      properties:
        totalAmount: { type: number, format: double, description: 'All charges together, in USD.' }
    EndpointBillingRecord: { allOf: [{ $ref: '#/components/schemas/BillingTimeRange' }, { $ref: '#/components/schemas/EndpointBillingAmounts' }] }
    NetworkVolumeBillingAmounts:
      type: object
      required: [totalAmount, standardAmount, highPerformanceAmount]
      properties:
        totalAmount: { type: number, format: double, description: 'All charges together, in USD.' }
        standardAmount: { type: number, format: double, description: 'Charges for the standard tier, in USD.' }
        highPerformanceAmount: { type: number, format: double, description: 'Charges for the high-performance tier, in USD.' }
    NetworkVolumeBillingRecord:
      allOf:
        - $ref: '#/components/schemas/BillingTimeRange'
        - $ref: '#/components/schemas/NetworkVolumeBillingAmounts'
        - type: object
          required: [networkVolumeId]
          properties:
            networkVolumeId: { type: string, description: ID of the network volume that was charged for. }
    ClusterBillingAmounts:
      type: object
      required: [totalAmount, gpuAmount, diskAmount, networkingAmount]
      properties:
        totalAmount: { type: number, format: double, description: 'All charges together, in USD.' }
        gpuAmount: { type: number, format: double, description: 'Charges for GPU time, in USD.' }
        diskAmount: { type: number, format: double, description: 'Charges for disks, in USD.' }
        networkingAmount: { type: number, format: double, description: 'Charges for the network between nodes, in USD.' }
    ClusterBillingRecord:
      allOf:
        - $ref: '#/components/schemas/BillingTimeRange'
        - $ref: '#/components/schemas/ClusterBillingAmounts'
        - type: object
          required: [clusterId]
          properties:
            clusterId: { type: string, description: ID of the cluster that was charged for. }
    BillingQuery:
      allOf:
        - $ref: '#/components/schemas/BillingTimeRange'
        - type: object
          required: [bucketSize]
          properties:
            bucketSize: { $ref: '#/components/schemas/BillingBucketSize', description: Span of time that each record covers. }
    PodBillingQuery:
      allOf:
        - $ref: '#/components/schemas/BillingQuery'
        - type: object
          properties:
            podId: { type: [string, 'null'], description: 'ID of the Pod that the report is limited to, if any.' }
    ServerlessBillingQuery:
      allOf:
        - $ref: '#/components/schemas/BillingQuery'
        - type: object
          properties:
            serverlessId: { type: [string, 'null'], description: 'ID of the Serverless endpoint that the report is limited to, if any.' }
    NetworkVolumeBillingQuery:
      allOf:
        - $ref: '#/components/schemas/BillingQuery'
        - type: object
          properties:
            networkVolumeId: { type: [string, 'null'], description: 'ID of the network volume that the report is limited to, if any.' }
    ClusterBillingQuery:
      allOf:
        - $ref: '#/components/schemas/BillingQuery'
        - type: object
          properties:
            clusterId: { type: [string, 'null'], description: 'ID of the cluster that the report is limited to, if any.' }
    BillingMetadata:
      type: object
      required: [query, recordCount, totals]
      properties:
        query: { $ref: '#/components/schemas/BillingQuery', description: 'What the report covers, after rounding to whole buckets.' }
        recordCount: { type: integer, description: How many records the report has. }
        totals: { $ref: '#/components/schemas/BillingAmounts', description: Charges summed over all records. }
    PodBillingMetadata:
      type: object
      required: [query, recordCount, uniquePodCount, totals]
      properties:
        query: { $ref: '#/components/schemas/PodBillingQuery', description: 'What the report covers, after rounding to whole buckets.' }
        recordCount: { type: integer, description: How many records the report has. }
        uniquePodCount: { type: integer, description: How many different Pods appear in the report. }
        totals: { $ref: '#/components/schemas/PodBillingAmounts', description: Charges summed over all records. }
    ServerlessBillingMetadata:
      type: object
      required: [query, recordCount, uniqueServerlessCount, totals]
      properties:
        query: { $ref: '#/components/schemas/ServerlessBillingQuery', description: 'What the report covers, after rounding to whole buckets.' }
        recordCount: { type: integer, description: How many records the report has. }
        uniqueServerlessCount: { type: integer, description: How many different Serverless endpoints appear in the report. }
        totals: { $ref: '#/components/schemas/ServerlessBillingAmounts', description: Charges summed over all records. }
    EndpointBillingMetadata:
      type: object
      required: [query, recordCount, totals]
      properties:
        query: { $ref: '#/components/schemas/BillingQuery', description: 'What the report covers, after rounding to whole buckets.' }
        recordCount: { type: integer, description: How many records the report has. }
        totals: { $ref: '#/components/schemas/EndpointBillingAmounts', description: Charges summed over all records. }
    NetworkVolumeBillingMetadata:
      type: object
      required: [query, recordCount, uniqueNetworkVolumeCount, totals]
      properties:
        query: { $ref: '#/components/schemas/NetworkVolumeBillingQuery', description: 'What the report covers, after rounding to whole buckets.' }
        recordCount: { type: integer, description: How many records the report has. }
        uniqueNetworkVolumeCount: { type: integer, description: How many different network volumes appear in the report. }
        totals: { $ref: '#/components/schemas/NetworkVolumeBillingAmounts', description: Charges summed over all records. }
    ClusterBillingMetadata:
      type: object
      required: [query, recordCount, uniqueClusterCount, totals]
      properties:
        query: { $ref: '#/components/schemas/ClusterBillingQuery', description: 'What the report covers, after rounding to whole buckets.' }
        recordCount: { type: integer, description: How many records the report has. }
        uniqueClusterCount: { type: integer, description: How many different clusters appear in the report. }
        totals: { $ref: '#/components/schemas/ClusterBillingAmounts', description: Charges summed over all records. }
    ListBillingResponse:
      type: object
      required: [records, metadata]
      properties:
        records: { type: array, items: { $ref: '#/components/schemas/BillingRecord' }, description: Charges for each bucket of time. }
        metadata: { $ref: '#/components/schemas/BillingMetadata', description: Scope and totals of the report. }
    ListPodBillingResponse:
      type: object
      required: [records, metadata]
      properties:
        records: { type: array, items: { $ref: '#/components/schemas/PodBillingRecord' }, description: Charges for each Pod and bucket of time. }
        metadata: { $ref: '#/components/schemas/PodBillingMetadata', description: Scope and totals of the report. }
    ListServerlessBillingResponse:
      type: object
      required: [records, metadata]
      properties:
        records: { type: array, items: { $ref: '#/components/schemas/ServerlessBillingRecord' }, description: Charges for each Serverless endpoint and bucket of time. }
        metadata: { $ref: '#/components/schemas/ServerlessBillingMetadata', description: Scope and totals of the report. }
    ListEndpointBillingResponse:
      type: object
      required: [records, metadata]
      properties:
        records: { type: array, items: { $ref: '#/components/schemas/EndpointBillingRecord' }, description: Charges for each bucket of time. }
        metadata: { $ref: '#/components/schemas/EndpointBillingMetadata', description: Scope and totals of the report. }
    ListNetworkVolumeBillingResponse:
      type: object
      required: [records, metadata]
      properties:
        records: { type: array, items: { $ref: '#/components/schemas/NetworkVolumeBillingRecord' }, description: Charges for each network volume and bucket of time. }
        metadata: { $ref: '#/components/schemas/NetworkVolumeBillingMetadata', description: Scope and totals of the report. }
    ListClusterBillingResponse:
      type: object
      required: [records, metadata]
      properties:
        records: { type: array, items: { $ref: '#/components/schemas/ClusterBillingRecord' }, description: Charges for each cluster and bucket of time. }
        metadata: { $ref: '#/components/schemas/ClusterBillingMetadata', description: Scope and totals of the report. }
    ErrorResponse:
      type: object
      required: [title, status, detail]
      properties:
        title: { type: string, description: Name of the kind of failure. }
        status: { type: integer, description: 'Status code of the answer, repeated.' }
        detail: { type: string, description: What went wrong with this request. }
        errors: { type: array, items: { type: string }, description: 'Each place where the request breaks the schema, with the reason.' }
    RateLimitHeader: { type: string }
    RateLimitPolicyHeader: { type: string }
