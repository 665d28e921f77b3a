terraform {
  required_providers {
    runpod = {
      source  = "runpod/runpod"
      version = "= 1.0.8" # 1.0.9 doesn't load
    }
  }
}

provider "runpod" {
  base_url = "https://rest.runpod.io/v1"
}
