"""B/X spells, scrolls and turning."""
