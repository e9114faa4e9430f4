"""`skillx run`: hands a scanned skill to an agent."""
