terraform {
  required_providers {
    runpod = {
      source  = "runpod/runpod"
      version = "1.0.8"
    }
  }
}
