run "the_pod_comes_up_within_budget" {
  assert {
    condition     = runpod_pod.first.status == "RUNNING"
    error_message = "The Pod is not running."
  }

  assert {
    condition     = output.hourly_cost < 1
    error_message = "The Pod costs a dollar an hour or more."
  }
}
