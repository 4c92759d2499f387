import sys

from shapex_core.cli.main import main

sys.exit(main())
