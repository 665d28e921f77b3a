description: >-
  Starts, stops, restarts or terminates a Pod once, and again whenever `action` or `triggers` changes.
  Destroying it leaves the Pod alone. For a state to keep, use the Pod's `desired_state` instead, never both.
category: Pods
operations: { create: podAction, update: podAction, watch: getPod }
wait:
  - when: { action: stop }
    until: { status: [EXITED, ERROR] }
  - when: { action: [start, restart] }
    until: { status: RUNNING, runtime: present }
    fail: { status: ERROR }
timeouts: { create: 20m, update: 20m }
keep_trying:
  argument: wait_for_capacity
  on: [full_host]
  description: Whether a start that finds the Pod's host full keeps trying until its timeout.
attributes:
  id: { type: string, format: "${pod_id}", description: The id of the Pod. }
  action: { send_with: [triggers], was: { convert: { words: { resume: start, reset: restart } } } }
  triggers: { type: map(string), local: true, description: Any values. The action runs again when they change. }
  status: { description: The Pod's status when the action had finished. Null after `terminate`. It is never refreshed. }
ignore:
  "*": The rest of the answer describes the Pod, not the action.
was: { lacked: [id], kept: [pod_id, status] }
