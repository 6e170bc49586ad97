"""What the journal shows, and what it takes from the log."""
