"""A second opinion from the user's own language model. Only `--llm` imports this package."""
