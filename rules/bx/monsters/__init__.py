"""B/X monsters and what they do."""
