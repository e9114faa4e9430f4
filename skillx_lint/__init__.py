"""A security linter for AI agent skills."""
