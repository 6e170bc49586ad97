"""The B/X game."""
