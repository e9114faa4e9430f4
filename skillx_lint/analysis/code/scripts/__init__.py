"""The analysers for Python, JavaScript and TypeScript, and the library models that they share."""
