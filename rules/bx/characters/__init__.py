"""B/X characters: making them, their numbers and their checks."""
