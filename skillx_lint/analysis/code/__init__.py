"""Taint analysis of scripts by abstract interpretation: code is followed, never run."""
