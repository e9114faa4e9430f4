"""Named tables of what skillx knows about the world, apart from the logic that uses them."""
