"""`python -m skillx_lint`."""

from skillx_lint.cli.main import main

if __name__ == "__main__":
    main()
