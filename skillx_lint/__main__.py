"""`python -P -m skillx_lint`. Without -P, Python would import modules from the folder being scanned."""

from skillx_lint.cli.main import main

if __name__ == "__main__":
    main()
