"""Analysis of documents that an agent reads: front matter, commands and hidden text."""
