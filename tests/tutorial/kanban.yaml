openapi: 3.0.3
info: { title: Kanban API, version: '1' }
servers: [{ url: 'http://127.0.0.1:8642' }]
security: [{ key: [] }]

paths:
  /boards:
    get:
      operationId: listBoards
      responses:
        '200':
          description: Every board.
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Board' } } } }
    post:
      operationId: createBoard
      requestBody: { $ref: '#/components/requestBodies/Board' }
      responses: { '201': { $ref: '#/components/responses/Board' } }
  /boards/{boardId}:
    parameters: [{ $ref: '#/components/parameters/BoardId' }]
    get:
      operationId: getBoard
      responses: { '200': { $ref: '#/components/responses/Board' } }
    put:
      operationId: replaceBoard
      requestBody: { $ref: '#/components/requestBodies/Board' }
      responses: { '200': { $ref: '#/components/responses/Board' } }
    delete:
      operationId: deleteBoard
      responses: { '204': { description: Deleted. }, '409': { description: The board still has cards. } }
  /boards/{boardId}/cards:
    parameters: [{ $ref: '#/components/parameters/BoardId' }]
    get:
      operationId: listCards
      responses:
        '200':
          description: The board's cards.
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Card' } } } }
    post:
      operationId: createCard
      requestBody: { $ref: '#/components/requestBodies/Card' }
      responses: { '201': { $ref: '#/components/responses/Card' } }
  /boards/{boardId}/cards/{cardId}:
    parameters:
      - { $ref: '#/components/parameters/BoardId' }
      - { name: cardId, in: path, required: true, schema: { type: integer } }
    get:
      operationId: getCard
      responses: { '200': { $ref: '#/components/responses/Card' } }
    put:
      operationId: replaceCard
      requestBody: { $ref: '#/components/requestBodies/Card' }
      responses: { '200': { $ref: '#/components/responses/Card' } }
    delete:
      operationId: deleteCard
      responses: { '204': { description: Deleted. } }

components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Api-Key }
  parameters:
    BoardId: { name: boardId, in: path, required: true, description: The board's id., schema: { type: integer } }
  requestBodies:
    Board: { required: true, content: &board { application/json: { schema: { $ref: '#/components/schemas/Board' } } } }
    Card: { required: true, content: &card { application/json: { schema: { $ref: '#/components/schemas/Card' } } } }
  responses:
    Board: { description: The board., content: *board }
    Card: { description: The card., content: *card }
  schemas:
    Board:
      description: A board that holds cards.
      required: [name]
      properties:
        id: { type: integer, readOnly: true, description: Given by the server. }
        name: { type: string, minLength: 1, description: What people call it. }
        topic: { type: string, description: What it is for. }
    Card:
      description: One piece of work on a board.
      required: [title]
      properties:
        id: { type: integer, readOnly: true, description: Given by the server. }
        title: { type: string, minLength: 1, description: What is to be done. }
        column: { type: string, enum: [todo, doing, done], description: How far it has come. }
        labels: { type: array, items: { type: string }, description: Words to find it by. }
