"""`skillx guard`: hooks that have an agent check each skill before it loads it."""
