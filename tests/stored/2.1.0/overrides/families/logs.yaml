stream:
  event: { ts: string, source: string, line: string }
  text: line
  limit: tail
  unlimited_when: [{ tail: 0 }, { since: present }, { last_event_id: present }]
  idle: idle_timeout_seconds
  deadline: read_timeout_seconds
arguments:
  idle_timeout_seconds:
    type: number
    local: true
    default: 2
    checks: { min: 1 }
    description: The read ends after this many seconds without an event, counted once the first has come.
  read_timeout_seconds:
    type: number
    local: true
    default: 10
    checks: { min: 1, max: 60 }
    description: The read ends after this many seconds at the latest, with a warning and what has come.
attributes:
  entries:
    api: events
    description: The events, oldest first.
    attributes:
      timestamp: { api: ts, description: When the line was written. }
      source: { description: "`container` or `system`." }
      line: { description: The text of the line. }
  lines: { api: events.*.line, description: "The text of each event, oldest first." }
  last_id: { description: The id of the last event. Give it as `last_event_id` to read on from there. }

data_sources:
  pod_logs:
    description: Reads the latest log lines of a Pod. They are stored in state.
    category: Pods
    operations: { read: getPodLogs }
  endpoint_worker_logs:
    description: Reads the latest log lines of a Serverless worker. They are stored in state.
    category: Serverless
    operations: { read: getWorkerLogs }
    arguments:
      endpoint_id: { api: serverless_id }
    attributes:
      lines: { was: { name: logs, convert: { split: "\n" }, read_as: "" } }
    was: { kept: [endpoint_id, worker_id] }
    removed:
      id: Read `worker_id` instead.
