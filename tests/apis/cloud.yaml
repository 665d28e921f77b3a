openapi: 3.0.3
info: { title: A cloud whose writes answer with actions, version: "1" }
x-parts:
  - &text { type: string }
  - &count { type: integer }
  - &id { name: id, in: path, required: true, schema: *count }
  - &action { $ref: "#/components/schemas/Action" }
  - &volume { properties: { id: *count, name: *text, size: *count, status: *text } }
  - &action_reply
    "200": { description: An action., content: { application/json: { schema: { properties: { action: *action } } } } }
  - &volume_reply
    "200": { description: A volume., content: { application/json: { schema: { properties: { volume: *volume } } } } }
paths:
  /actions/{id}:
    get: { operationId: get_action, parameters: [*id], responses: *action_reply }
  /volumes:
    post:
      operationId: create_volume
      requestBody: &new
        content: { application/json: { schema: { required: [name, size], properties: { name: *text, size: *count } } } }
      responses:
        "201":
          description: Begun.
          content:
            application/json:
              schema: { properties: { volume: *volume, action: *action, next_actions: { type: array, items: *action } } }
  /volume_orders:
    post: { operationId: order_volume, requestBody: *new, responses: *action_reply }
  /volumes/{id}:
    parameters: [*id]
    get: { operationId: get_volume, responses: *volume_reply }
    put:
      operationId: replace_volume
      requestBody: { content: { application/json: { schema: { properties: { name: *text } } } } }
      responses: *volume_reply
    delete: { operationId: delete_volume, responses: *action_reply }
  /volumes/{id}/actions/resize:
    post:
      operationId: resize_volume
      parameters: [*id]
      requestBody: { content: { application/json: { schema: { required: [size], properties: { size: *count } } } } }
      responses: *action_reply
components:
  schemas:
    Action:
      properties:
        id: *count
        status: { type: string, enum: [running, success, error] }
        error: { properties: { message: *text } }
        made: { properties: { id: *count } }
