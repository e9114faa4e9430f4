"""The PowerShell analyser."""
