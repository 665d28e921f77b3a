# The peer of volumes.tf.
variable "size" { type = number }

resource "null_resource" "bench" {
  count = var.size

  triggers = { name = "volume-${count.index}" }
}
