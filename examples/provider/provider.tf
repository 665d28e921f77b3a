terraform {
  required_version = ">= 1.6"

  required_providers {
    runpod = {
      source  = "runpod/runpod"
      version = "~> 2.0"
    }
  }
}

# Reads the API key from RUNPOD_API_KEY, which keeps it out of your files.
provider "runpod" {}
