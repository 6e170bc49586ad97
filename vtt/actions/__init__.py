"""The only writers of game state."""
