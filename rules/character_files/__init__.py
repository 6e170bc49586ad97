"""What travels with a character from one campaign to another, in either game."""
