# The API for which the examples in the reference of keys are written.
openapi: 3.1.0
info: { title: Gears, version: "1" }
servers: [{ url: "https://api.example.com" }]
security: [{ key: [] }]
paths:
  /gears:
    get:
      operationId: listGears
      parameters: [{ name: q, in: query, schema: { type: string } }]
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema:
                properties:
                  gears: &gears { type: array, items: { $ref: "#/components/schemas/Gear" } }
    post:
      operationId: createGear
      requestBody: &input { content: { application/json: { schema: { $ref: "#/components/schemas/GearInput" } } } }
      responses:
        "201": &gear
          description: ok
          content: { application/json: { schema: { $ref: "#/components/schemas/Gear" } } }
  /gears/{id}:
    parameters: &id [{ name: id, in: path, required: true, schema: { type: string } }]
    get: { operationId: getGear, responses: { "200": *gear } }
    patch:
      operationId: updateGear
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/GearChanges" } } } }
      responses: { "200": *gear }
    delete:
      operationId: deleteGear
      parameters: [{ name: force, in: query, schema: { type: boolean } }]
      responses: &nothing { "204": { description: done } }
  /gears/{id}/start:
    parameters: *id
    post: { operationId: startGear, responses: *nothing }
  /gears/{id}/stop:
    parameters: *id
    post: { operationId: stopGear, responses: *nothing }
  /gears/{id}/details:
    parameters: *id
    get:
      operationId: getWrappedGear
      responses:
        "200":
          description: ok
          content: { application/json: { schema: { properties: { gear: { $ref: "#/components/schemas/Gear" } } } } }
  /gears/{id}/wear:
    parameters: *id
    get:
      operationId: getGearWear
      responses:
        "200":
          description: ok
          content: { application/json: { schema: { properties: { percent: { type: number } } } } }
  /gears/{id}/logs:
    parameters: *id
    get:
      operationId: getGearLogs
      parameters: [{ name: tail, in: query, schema: { type: integer } }]
      responses: { "200": { description: ok, content: { text/event-stream: { schema: { type: string } } } } }
  /gears/{id}/temper:
    parameters: *id
    post:
      operationId: retemperGear
      requestBody: { content: { application/json: { schema: { properties: { hardness: { type: integer } } } } } }
      responses: *nothing
  /gears/{id}/caption:
    parameters: *id
    post:
      operationId: relabelGear
      requestBody: { content: { application/json: { schema: { properties: { caption: { type: string } } } } } }
      responses: *nothing
  /gears/{id}/polish:
    parameters: *id
    post:
      operationId: polishGear
      responses:
        "202":
          description: ok
          content: { application/json: { schema: { properties: { taskId: { type: string } } } } }
  /forge:
    post:
      operationId: forgeGear
      requestBody: *input
      responses:
        "202": &task
          description: ok
          content:
            application/json:
              schema:
                properties:
                  id: { type: string }
                  state: { type: string, enum: [working, done, broken] }
                  reason: { type: string }
                  gearId: { type: string }
  /tasks/{id}:
    parameters: *id
    get: { operationId: getTask, responses: { "200": *task } }
  /scrapyard/{gear}:
    parameters: [{ name: gear, in: path, required: true, schema: { type: string } }]
    put: { operationId: scrapGear, responses: *nothing }
  /orders:
    post:
      operationId: orderGear
      requestBody: *input
      responses:
        "201":
          description: ok
          content: { application/json: { schema: { properties: { gearId: { type: string } } } } }
  /search:
    get:
      operationId: searchGears
      responses:
        "200":
          description: ok
          content: { application/json: { schema: { properties: { hits: *gears, similar: *gears } } } }
  /blueprints/{id}:
    parameters: *id
    get:
      operationId: getBlueprint
      responses:
        "200":
          description: ok
          content: { application/json: { schema: { properties: { labels: { $ref: "#/components/schemas/Labels" } } } } }
  /metals:
    get:
      operationId: listMetals
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema:
                properties:
                  metals:
                    type: array
                    items: { properties: { id: { type: string }, name: { type: string }, family: { type: string } } }
  /shafts:
    get:
      operationId: listShafts
      parameters:
        - { name: mark, in: query, schema: { type: string } }
        - { name: batch, in: query, schema: { type: integer, maximum: 100 } }
        - { name: sheet, in: query, schema: { type: integer } }
        - { name: omit, in: query, schema: { type: integer } }
        - { name: past, in: query, schema: { type: string } }
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema:
                properties:
                  shafts: { type: array, items: { properties: { id: { type: string }, serial: { type: string } } } }
                  resume: { type: string }
                  onward: { type: string }
                  stock: { type: integer }
                  truncated: { type: boolean }
  /usage:
    get:
      operationId: getUsage
      parameters:
        - { name: startTime, in: query, schema: { type: string } }
        - { name: endTime, in: query, schema: { type: string } }
      responses:
        "200":
          description: ok
          content: { application/json: { schema: { properties: { hours: { type: number } } } } }
components:
  securitySchemes:
    key: { type: http, scheme: bearer }
  schemas:
    Labels: { type: object, additionalProperties: { type: string } }
    GearChanges:
      properties:
        name: { type: string }
        teeth: { type: integer, minimum: 3 }
        size: { type: number }
        metal: { type: string }
        note: { type: string }
        script: { type: string }
        locked: { type: boolean }
        password: { type: string, format: password, writeOnly: true }
        blueprintId: { type: string }
        tags: { type: array, items: { type: string } }
        labels: { $ref: "#/components/schemas/Labels" }
        hub: { properties: { bore: { type: number }, keyed: { type: boolean } } }
        mounts:
          type: array
          items: { properties: { shaftId: { type: string }, position: { type: integer }, detach: { type: boolean } } }
    GearInput:
      allOf: [{ $ref: "#/components/schemas/GearChanges" }, { required: [name] }]
    Gear:
      allOf:
        - $ref: "#/components/schemas/GearChanges"
        - properties:
            id: { type: string }
            serial: { type: string }
            origin: { type: string }
            status: { type: string, enum: [RUNNING, STOPPED, FAILED, SCRAPPED] }
            createdAt: { type: string }
            startedAt: { type: string }
            uptimeSeconds: { type: integer }
            price: { properties: { hourly: { type: number }, monthly: { type: number } } }
            links: { type: array, items: { type: string } }
