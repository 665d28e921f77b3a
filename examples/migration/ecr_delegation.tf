resource "runpod_ecr_delegation" "models" {
  resource = "arn:aws:ecr:eu-west-1:111122223333:repository/models"
}
