"""Shell scripts and snippets."""
