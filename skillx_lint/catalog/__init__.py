"""Lookup tables: agents, paths, hosts, programs, settings, formats, languages and secrets."""
