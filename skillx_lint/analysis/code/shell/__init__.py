"""The shell analyser."""
