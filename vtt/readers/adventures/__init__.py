"""Adventures: a room key or a hex key, in whatever layout its author chose."""
