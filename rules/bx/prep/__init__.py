"""What a B/X GM prepares: homebrew, hoards and pasted material."""
