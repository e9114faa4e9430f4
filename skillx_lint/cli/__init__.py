"""The command line: one module a command."""

import gc

# What start-up makes all stays, so searching it for cycles is wasted. This has to come before click is imported.
gc.set_threshold(100_000)
