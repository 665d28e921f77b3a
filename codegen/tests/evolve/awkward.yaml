openapi: 3.0.0
info: { title: The Acme API, version: '1' }
paths:
  # No operationIds, any media type, a job for an answer, and names that Terraform won't take.
  /api/v1/servers:
    post:
      requestBody: &server { content: { '*/*': { schema: { $ref: '#/components/schemas/Server' } } } }
      responses: &job { 202: { description: ok, content: { '*/*': { schema: { $ref: '#/components/schemas/Job' } } } } }
    get:
      parameters: [{ name: count, in: query, schema: { type: integer } }, { name: servers, in: query, schema: { type: string } }]
      responses: { 200: { description: ok, content: { '*/*': { schema: { properties: { servers: { items: { $ref: '#/components/schemas/Server' } } } } } } } }
  /api/v1/servers/{id}:
    parameters: &id [{ name: id, in: path, required: true, schema: { type: string } }]
    get: { responses: { 200: { description: ok, <<: *server } } }
    patch: { requestBody: *server, responses: *job }
    delete: { responses: *job }
  /api/v1/servers/{id}/reboot:
    post: { parameters: *id, responses: *job }
  # A child in an envelope, whose key is not called id.
  /api/v1/servers/{id}/disks:
    post:
      parameters: *id
      requestBody: &disk { content: { application/json: { schema: { properties: { disk: { $ref: '#/components/schemas/Disk' } } } } } }
      responses: &disk_answer { 200: { description: ok, <<: *disk } }
  /api/v1/servers/{id}/disks/{diskUuid}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
      - { name: diskUuid, in: path, required: true, schema: { type: string } }
    get: { responses: *disk_answer }
    delete: { responses: *job }
  # Paths that name their format, and a create that wraps what the read doesn't.
  /api/v1/zones.json:
    post:
      requestBody: &zone { content: { application/json: { schema: { $ref: '#/components/schemas/Disk' } } } }
      responses: { 201: { description: ok, content: { application/json: { schema: { properties: { zone: { $ref: '#/components/schemas/Disk' } } } } } } }
  /api/v1/zones/{uuid}.json:
    parameters: [{ name: uuid, in: path, required: true, schema: { type: string } }]
    get: { responses: { 200: { description: ok, <<: *zone } } }
    delete: { responses: { 204: { description: gone } } }
  # Can be changed, but not made.
  /api/v1/snapshots/{id}:
    parameters: *id
    put: { requestBody: *disk, responses: *job }
    delete: { responses: *job }
  /api/v1/settings:
    get: { responses: *disk_answer }
    put: { requestBody: *disk, responses: *disk_answer }
  /api/v1/broken:
    get: { responses: { 200: { description: ok, content: { application/json: { schema: { $ref: '#/components/schemas/Gone' } } } } } }
components:
  securitySchemes:
    basic: { type: http, scheme: basic }
  schemas:
    Job:
      properties: { id: { type: string }, state: { type: string }, resource: { properties: { id: { type: string } } } }
    Disk:
      properties: { uuid: { type: string, readOnly: true }, size: { type: integer } }
    Server:
      properties:
        id: { type: string, readOnly: true }
        name: { type: string }
        count: { type: integer }
        host-name: { type: string }
        hostName: { type: string }
        parent: { $ref: '#/components/schemas/Server' }
        users: { items: { properties: { 2fa: { type: boolean }, rootPassword: { type: string } } } }
