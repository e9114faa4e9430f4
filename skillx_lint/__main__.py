"""`python -P -m skillx_lint`. Without -P, Python would import modules from the folder being scanned."""

import os
import sys

if __name__ == "__main__":
    if not __package__:
        # The guard's hooks run this file under `python -I`, whose search path lacks the user's site-packages.
        sys.path.insert(0, os.path.dirname(os.path.dirname(__file__)))
    from skillx_lint.cli.main import main

    main()
