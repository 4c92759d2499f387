"""Which release this is."""

DISTRIBUTION = "shapex-vm"
VERSION = "1.2.0"
