openapi: 3.0.3
info: { title: A forge with awkward life cycles, version: "1" }
x-parts:
  - &text { type: string }
  - &count { type: integer }
  - &id { name: id, in: path, required: true, schema: *count }
  - &repo { name: repo, in: path, required: true, schema: *text }
  - &done { "204": { description: Done. } }
  - &label { name: *text, color: *text, due: { type: string, format: date-time } }
  - &label_body { content: { application/json: { schema: { required: [name], properties: *label } } } }
  - &app_body
    content:
      application/json:
        schema:
          properties:
            name: *text
            homepage: *text
            password: { type: string, format: password }
            team: *text
            owner_id: *count
            config: { type: object, additionalProperties: *text }
  - &app
    properties:
      id: *count
      name: *text
      homepage: *text
      password: { type: string, format: password }
      client_secret: { type: string, format: password }
      team: { properties: { id: *count, name: *text } }
      owner: { properties: { id: *count, login: *text } }
      config: { type: object, additionalProperties: *text }
  - &app_reply { "200": { description: An app., content: { application/json: { schema: { properties: { app: *app } } } } } }
  - &repo_reply
    "200": { description: A repository., content: { application/json: { schema: { properties: { id: *count, name: *text } } } } }
  - &issue_reply
    "200":
      description: An issue.
      content: { application/json: { schema: { properties: { id: *count, number: *count, title: *text } } } }
paths:
  /labels:
    post:
      operationId: createLabel
      requestBody: *label_body
      responses: { "201": { description: Made., headers: { Location: { schema: *text } } } }
  /labels/{id}:
    parameters: [*id]
    get:
      operationId: getLabel
      responses:
        "200":
          description: A label.
          content: { application/json: { schema: { allOf: [{ properties: *label }, { properties: { id: *count } }] } } }
    put: { operationId: updateLabel, requestBody: *label_body, responses: *done }
    delete: { operationId: deleteLabel, responses: *done }
  /apps:
    post:
      operationId: createApp
      requestBody: *app_body
      responses:
        "201":
          description: Made.
          content: { application/json: { schema: { properties: { app: *app, setup_token: *text } } } }
  /apps/{id}:
    parameters: [*id]
    get: { operationId: getApp, responses: *app_reply }
    patch: { operationId: updateApp, requestBody: *app_body, responses: *app_reply }
    delete: { operationId: deleteApp, responses: *done }
  /repos:
    post:
      operationId: createRepo
      requestBody: { content: { application/json: { schema: { required: [name], properties: { name: *text } } } } }
      responses: *repo_reply
  /repos/{repo}:
    parameters: [*repo]
    get: { operationId: getRepo, responses: *repo_reply }
    patch:
      operationId: updateRepo
      requestBody: { content: { application/json: { schema: { properties: { name: *text } } } } }
      responses: *repo_reply
    delete: { operationId: deleteRepo, responses: *done }
  /repos/{repo}/issues:
    parameters: [*repo]
    post:
      operationId: createIssue
      requestBody: &issue_body { content: { application/json: { schema: { properties: { title: *text } } } } }
      responses: *issue_reply
  /repos/{repo}/issues/{index}:
    parameters: [*repo, { name: index, in: path, required: true, schema: *count }]
    get: { operationId: getIssue, responses: *issue_reply }
    patch: { operationId: updateIssue, requestBody: *issue_body, responses: *issue_reply }
    delete: { operationId: deleteIssue, responses: *done }
