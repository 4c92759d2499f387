import sys

from shapex_core.cli.main import console

sys.exit(console())
