"""Turning files into facts. Nothing here knows a rule."""
