"""The 3d6 game: roll at or under."""
