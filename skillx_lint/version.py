"""The version is written here because pre-commit installs from a clone that has no tags."""

__version__ = "0.1.0"
