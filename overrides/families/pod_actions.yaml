category: Pods
actions:
  pod_start:
    description: Starts a stopped Pod, and waits until its container is up.
    operations: { invoke: { operation: podAction, send: { action: start } }, watch: getPod }
    wait: &up { until: { status: RUNNING, runtime: present }, fail: { status: ERROR } }
    timeouts: &timeouts { invoke: 20m }
    keep_trying:
      argument: wait_for_capacity
      on: [full_host]
      description: Whether a start that finds the Pod's host full keeps trying until its timeout.
  pod_restart:
    description: Restarts a running Pod, which wipes its container disk, and waits until its container is up.
    operations: { invoke: { operation: podAction, send: { action: restart } }, watch: getPod }
    wait: *up
    timeouts: *timeouts
  pod_stop:
    description: Stops a Pod, which wipes its container disk, and waits until it has stopped.
    operations: { invoke: { operation: podAction, send: { action: stop } }, watch: getPod }
    wait: { until: { status: [EXITED, ERROR] } }
    timeouts: *timeouts
  pod_terminate:
    description: Deletes a Pod for good, with everything that is not on a network or global volume.
    operations: { invoke: { operation: podAction, send: { action: terminate } } }
