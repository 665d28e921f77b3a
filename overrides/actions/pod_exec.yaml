description: >-
  Runs a command in a running Pod, and shows its output. It fails unless the command exits with 0 in time. A command
  whose answer is lost is not run again.
category: Pods
operations: { invoke: execPod }
attributes:
  command: { unquoted: true }
outcome:
  show: [stdout, stderr]
  failures:
    - when: { timedOut: true }
      message: The command did not end within `timeout_seconds`, and goes on running in the Pod.
    - when: { exitCode: { not: 0 } }
      message: The command failed.
