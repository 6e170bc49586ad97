"""Taking steps back, and putting them back again."""
