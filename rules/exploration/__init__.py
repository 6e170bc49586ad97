"""The dungeon turn, light, wanderers, places and searching."""
