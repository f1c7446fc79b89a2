"""`python -m dtlab` is the `dtlab` command."""

import sys

from dtlab.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
