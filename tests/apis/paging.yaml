openapi: 3.0.3
info: { title: One list, paged in every way, version: "1" }
x-parts:
  - &text { type: string }
  - &count { type: integer }
  - &gears { type: array, items: { $ref: "#/components/schemas/Gear" } }
  - &bare { "200": { description: Gears., content: { application/json: { schema: *gears } } } }
  - &wrapped
    "200": { description: Gears., content: { application/json: { schema: { properties: { items: *gears } } } } }
  - &page { name: page, in: query, schema: *count }
paths:
  /numbered: { get: { operationId: numbered, parameters: [*page], responses: *bare } }
  /from_zero: { get: { operationId: from_zero, parameters: [*page], responses: *bare } }
  /ends_in_404: { get: { operationId: ends_in_404, parameters: [*page], responses: *bare } }
  /ignores_page: { get: { operationId: ignores_page, parameters: [*page], responses: *bare } }
  /shrinking: { get: { operationId: shrinking, parameters: [*page], responses: *bare } }
  /stuck: { get: { operationId: stuck, parameters: [*page], responses: *bare } }
  /linked: { get: { operationId: linked, responses: *bare } }
  /elsewhere: { get: { operationId: elsewhere, responses: *bare } }
  /cut_off: { get: { operationId: cut_off, responses: *bare } }
  /nothing: { get: { operationId: nothing, responses: *bare } }
  /first_max:
    get:
      operationId: first_max
      parameters: [{ name: first, in: query, schema: *count }, { name: max, in: query, schema: *count }]
      responses: *bare
  /last_id:
    get: { operationId: last_id, parameters: [{ name: starting_after, in: query, schema: *count }], responses: *bare }
  /oddly_named:
    get: { operationId: oddly_named, parameters: [{ name: past, in: query, schema: *text }], responses: *bare }
  /search:
    post:
      operationId: search
      requestBody: { content: { application/json: { schema: { properties: { offset: *count, limit: *count } } } } }
      responses: *bare
  /continued:
    get:
      operationId: continued
      parameters: [{ name: continue, in: query, schema: *text }]
      responses:
        "200":
          description: Gears.
          content:
            application/json: { schema: { properties: { items: *gears, metadata: { properties: { continue: *text } } } } }
  /next_number:
    get:
      operationId: next_number
      parameters: [*page]
      responses:
        "200":
          description: Gears.
          content:
            application/json:
              schema:
                properties: { items: *gears, meta: { properties: { pagination: { properties: { next_page: *count } } } } }
  /next_url:
    get:
      operationId: next_url
      responses: &with_next
        "200":
          description: Gears.
          content: { application/json: { schema: { properties: { items: *gears, next: *text } } } }
  /behind_proxy: { get: { operationId: behind_proxy, parameters: [*page], responses: *with_next } }
  /left_out: { get: { operationId: left_out, responses: *with_next } }
  /since_id:
    get:
      operationId: since_id
      parameters: [{ name: since, in: query, schema: *count }, { name: per_page, in: query, schema: *count }]
      responses: *bare
  /max_id:
    get:
      operationId: max_id
      parameters: [{ name: max_id, in: query, schema: *count }, { name: limit, in: query, schema: *count }]
      responses: *bare
  /terse:
    get:
      operationId: terse
      parameters: [{ name: p, in: query, schema: *count }, { name: ps, in: query, schema: *count }]
      responses: *bare
  /handed_out:
    get:
      operationId: handed_out
      parameters: [{ name: offset, in: query, schema: *text }]
      responses:
        "200":
          description: Gears.
          content: { application/json: { schema: { properties: { items: *gears, offset: *text } } } }
  /gap: { get: { operationId: gap, parameters: [*page], responses: *wrapped } }
  /dries_up: { get: { operationId: dries_up, parameters: [*page], responses: *bare } }
  /ranged: { get: { operationId: ranged, responses: *bare } }
  /related: { get: { operationId: related, responses: *wrapped } }
  /summarised: { get: { operationId: summarised, responses: *wrapped } }
  /priced: { get: { operationId: priced, responses: *wrapped } }
  /totalled: { get: { operationId: totalled, responses: *wrapped } }
  /deep_total: { get: { operationId: deep_total, responses: *wrapped } }
  /flagged: { get: { operationId: flagged, responses: *wrapped } }
  /more_pages: { get: { operationId: more_pages, responses: *wrapped } }
  /stray_cursor: { get: { operationId: stray_cursor, responses: *wrapped } }
components:
  schemas:
    Gear: { properties: { id: *count, name: *text } }
