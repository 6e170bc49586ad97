"""The people at the table: their characters, their talk and their house rules."""
