terraform {
  required_providers {
    runpod = {
      source  = "runpod/runpod"
      version = "~> 2.1"
    }
  }
}
