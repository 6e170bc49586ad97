"""What every rule works with: the table it plays on, commands, and the seam to each game."""
