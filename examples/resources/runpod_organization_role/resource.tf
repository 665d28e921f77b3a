# The runpod_organization_capabilities data source lists the capabilities.
resource "runpod_organization_role" "viewer" {
  name         = "Viewer"
  capabilities = ["POD:READ", "SERVERLESS:READ"]
}
